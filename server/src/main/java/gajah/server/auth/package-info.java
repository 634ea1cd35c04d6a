/** Who may connect. An unknown user and a wrong password fail alike, and no password is ever seen in clear. */
package gajah.server.auth;
