// The studio over HTTP, on loopback. Each connection has a thread.
#pragma once
#include "hosts/studio/access.h"
#include "hosts/studio/studio.h"

// A zeroed one is stopped.
typedef struct {
    Studio *studio;
    StudioAccess access;
    struct MHD_Daemon *daemon;
    int port;
} StudioServer;

// A port of 0 is any that is free.
bool studio_server_start(StudioServer *server, Studio *studio, int port, Error *error);

// Waits for the calls that are under way.
void studio_server_stop(StudioServer *server);
