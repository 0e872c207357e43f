/** Names and reads the {@code sengi.*} configuration keys. Every other package may use it; it uses none of them. */
package dev.sengi.engine.config;
