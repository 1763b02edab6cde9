// Who may use the studio: a browser on this machine that has the address, with its token.
#pragma once
#include "base/error.h"

#include <stdatomic.h>

enum { STUDIO_TOKEN_BYTES = 16, STUDIO_TOKEN_SIZE = 2 * STUDIO_TOKEN_BYTES + 1 };

typedef struct {
    char token[STUDIO_TOKEN_SIZE];

    // Other users can see a program's arguments, so the browser is given this. It leads to the token once.
    char ticket[STUDIO_TOKEN_SIZE];
    atomic_bool ticket_is_used;
} StudioAccess;

bool studio_access_begin(StudioAccess *access, Error *error);

// Whether a request is for this machine, and from no other page. Each is a header's value, or NULL.
bool studio_access_is_local(const char *host, const char *origin);

// What follows the token in a path; NULL if it does not begin with that.
const char *studio_access_after_token(const StudioAccess *access, const char *path);

// Whether the path is the ticket, for the first time.
bool studio_access_take_ticket(StudioAccess *access, const char *path);
