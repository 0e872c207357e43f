/**
 * Faster stand-ins for Hadoop's own text formats. Each serves only the exact stock class with its usual settings, and a
 * differential test holds it to that class.
 */
package dev.sengi.engine.text;
