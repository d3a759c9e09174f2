/* A server listens on two UDP ports in a row. */
#pragma once

/* The value is what to add to the server's port number. */
enum server_port {
    PORT_FIRST,  /* takes everything but the ConnectResponse; speaks until the handshake is done */
    PORT_SECOND, /* takes the ConnectResponse, and speaks from then on */
};

enum {
    MAX_DATAGRAM_BYTES = 1024
};
