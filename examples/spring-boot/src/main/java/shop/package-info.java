/** A shop that sells what it has in stock. Nothing in its code knows that the database is Gajah. */
package shop;
