/** The matrix product as people write it by hand. {@code sengi matmul --columns} reads and writes the same files. */
package dev.sengi.examples.matrix;
