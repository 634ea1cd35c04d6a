package gajah.clients;

/** How a client reaches Gajah. */
enum Route {
    EMBEDDED,
    WIRE
}
