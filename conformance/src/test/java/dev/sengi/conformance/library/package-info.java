/** Jobs built from Hadoop's library of formats, mappers, codecs and serializations. */
package dev.sengi.conformance.library;
