/**
 * The matrix product as a Hadoop job. {@link dev.sengi.jobs.matrix.MatrixProduct} is the way in for drivers; the
 * packages below this one are not API.
 */
package dev.sengi.jobs.matrix;
