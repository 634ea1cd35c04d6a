/** An application needs no descriptor: Gajah works on the class path as well. */
module shop {
    requires gajah.jdbc;
}
