/**
 * The answer of {@code sengi splits}: gathered by {@link dev.sengi.cli.splits.Survey}, then written as text or JSON. The
 * arithmetic is the engine's, which {@code --explain} shares.
 */
package dev.sengi.cli.splits;
