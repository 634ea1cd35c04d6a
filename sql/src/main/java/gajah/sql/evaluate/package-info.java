/**
 * Turns analyzed expressions into steps over a frame, and hot ones into bytecode.
 *
 * <ul>
 *   <li>Programs and steps are immutable and shared; all that changes is in the frame.
 *   <li>The bytecode is made from the steps and calls the same static methods, so both give the same answer.
 *   <li>A slot that the builder did not hand out is private to its program, and compiled code may never write it.
 * </ul>
 */
package gajah.sql.evaluate;
