/**
 * A job's state as data: an {@link Image} of all the objects that some roots reach. It can be copied, compared with
 * another, and written onto the objects of another. None of that runs any code of the job's.
 */
package dev.sengi.engine.parallel.state;
