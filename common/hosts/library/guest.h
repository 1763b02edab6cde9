// How the library lives in someone else's process.
#pragma once
#include "base/error.h"

#pragma GCC visibility push(default)
#include "hosts/library/bendkit.h"
#pragma GCC visibility pop

#include <locale.h>

// Every call begins with this, which gives its thread the C locale, and ends with guest_leave.
locale_t guest_enter(void);

// Returns 0 if `ok`; else -1, with the error's text and advice in `message`, which may be NULL.
int guest_leave(locale_t host_locale, bool ok, Error *error, BendkitError *message);

// Around opening and closing a chain, which fill tables that all share. Once no chain is open, there are no threads
// and no memory left, and the library can be unloaded.
void guest_lock(void);
void guest_unlock(int chains_opened);
