#include "hosts/library/guest.h"

#include "base/pool.h"
#include "base/text.h"
#include "cli/advice.h"
#include "io/companions.h"
#include "io/source.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int open_chains;
static locale_t plain_locale;

// The modules lie beside the library, wherever that has been moved to.
__attribute__((constructor)) static void arrive(void) {
    static char folder[PATH_MAX + sizeof "bendkit"];
    char path[PATH_MAX];
    Dl_info own;
    if (dladdr(folder, &own) && realpath(own.dli_fname, path))
        snprintf(folder, sizeof folder, "%.*sbendkit", (int)(text_base_name(path) - path), path);
    process_wide->module_folder = folder;
    process_wide->is_guest = true;
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    pthread_atfork(NULL, NULL, pool_forget_threads);
}

__attribute__((destructor)) static void depart(void) {
    if (plain_locale)
        freelocale(plain_locale);
}

locale_t guest_enter(void) {
    return uselocale(plain_locale);
}

int guest_leave(locale_t host_locale, bool ok, Error *error, BendkitError *message) {
    if (!ok && message) {
        advice_add(error);
        snprintf(message->message, sizeof message->message, "%.*s", (int)sizeof message->message - 1, error->text);
    }
    uselocale(host_locale);
    return ok ? 0 : -1;
}

void guest_lock(void) {
    pthread_mutex_lock(&lock);
}

void guest_unlock(int chains_opened) {
    open_chains += chains_opened;
    if (open_chains == 0) {
        pool_stop();
        companions_forget();
        source_forget_inputs();
    }
    pthread_mutex_unlock(&lock);
}
