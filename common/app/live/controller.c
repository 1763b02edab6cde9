#include "app/live/controller.h"

#include "app/live/live_thread.h"
#include "app/live/midi_bytes.h"
#include "app/live/osc.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OSC_INPUT, MIDI_INPUT, INPUTS };
enum { LARGEST_DATAGRAM = 1 << 16, HIGHEST_PORT = 65535, MOST_READS_AT_ONCE = 256 };

struct Controller {
    LiveThread thread;
    const char *midi_name;
    pthread_mutex_t lock; // guards the rest, but for `taken`
    struct pollfd inputs[INPUTS];
    MidiBytes wire;
    Controls arriving, taken;
    uint8_t bytes[LARGEST_DATAGRAM];
};

// Names are not looked up, so the user always knows which interface is open.
static struct addrinfo *parse_address(const char *text) {
    const char *colon = strrchr(text, ':'), *port = colon ? colon + 1 : text;
    char host[NI_MAXHOST] = "127.0.0.1";
    int brackets = colon && colon > text && *text == '[' && colon[-1] == ']';
    if (colon && strncmp(text, "localhost:", strlen("localhost:")) != 0)
        snprintf(host, sizeof host, "%.*s", (int)(colon - text) - 2 * brackets, text + brackets);
    if (!*port || port[strspn(port, "0123456789")] || strtod(port, NULL) > HIGHEST_PORT)
        return NULL;
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM}, *found;
    return getaddrinfo(host, port, &hints, &found) == 0 ? found : NULL;
}

static void tell_chosen_port(int fd) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char port[NI_MAXSERV];
    if (getsockname(fd, (struct sockaddr *)&address, &size) == 0 &&
        getnameinfo((struct sockaddr *)&address, size, NULL, 0, port, sizeof port, NI_NUMERICSERV) == 0)
        log_note("listening for OSC on port %s", port);
}

static bool open_osc(int *fd, const char *text, Error *error) {
    struct addrinfo *address = parse_address(text);
    if (!address)
        return FAIL_USAGE(error, "--osc takes a port, or an address and a port such as 0.0.0.0:9000, not '%.80s'",
                          text);
    *fd = socket(address->ai_family, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool ok = (*fd >= 0 && bind(*fd, address->ai_addr, address->ai_addrlen) == 0) ||
              FAIL(error, "--osc %s: %s", text, strerror(errno));
    freeaddrinfo(address);
    const char *colon = strrchr(text, ':');
    if (ok && strtod(colon ? colon + 1 : text, NULL) == 0)
        tell_chosen_port(*fd);
    return ok;
}

// A FIFO is opened for writing too, so that it does not end when one writer does.
static bool open_midi(int *fd, const char *path, Error *error) {
    struct stat status;
    bool is_stdin = strcmp(path, "-") == 0;
    if (!is_stdin && stat(path, &status) != 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    if (!is_stdin && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return FAIL_USAGE(error, "%s: --midi-in takes a device or a FIFO; particles-render --midi plays a file", path);
    if (is_stdin)
        *fd = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    else
        *fd = open(path, (S_ISFIFO(status.st_mode) ? O_RDWR : O_RDONLY) | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    return *fd >= 0 || FAIL(error, "%s: %s", source_name(path), strerror(errno));
}

static void read_midi(Controller *self) {
    struct pollfd *input = &self->inputs[MIDI_INPUT];
    ssize_t size = read(input->fd, self->bytes, sizeof self->bytes);
    if (size > 0) {
        midi_bytes_read(&self->wire, &self->arriving, self->bytes, (size_t)size, clock_seconds());
    } else if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
        if (size < 0)
            log_note("warning: %s: %s; its controls stay as they are", self->midi_name, strerror(errno));
        close(input->fd);
        input->fd = -1;
    }
}

// The lock is held. A flood does not hold it for long.
static void read_arrived(Controller *self) {
    for (int i = 0; i < MOST_READS_AT_ONCE && poll(self->inputs, INPUTS, 0) > 0; i++) {
        const struct pollfd *osc = &self->inputs[OSC_INPUT];
        ssize_t size = osc->revents ? recv(osc->fd, self->bytes, sizeof self->bytes, 0) : 0;
        if (size > 0)
            osc_read_packet(&self->arriving, self->bytes, (size_t)size);
        if (self->inputs[MIDI_INPUT].revents)
            read_midi(self);
    }
}

static void listen_on(void *context) {
    Controller *self = context;
    while (!self->thread.must_end) {
        struct pollfd inputs[INPUTS];
        pthread_mutex_lock(&self->lock);
        read_arrived(self);
        memcpy(inputs, self->inputs, sizeof inputs);
        pthread_mutex_unlock(&self->lock);
        poll(inputs, INPUTS, -1);
    }
}

Controller *controller_open(const char *osc, const char *midi, Error *error) {
    Controller *self = memory_zeroed(1, sizeof *self, error);
    if (!self)
        return NULL;
    pthread_mutex_init(&self->lock, NULL);
    self->inputs[OSC_INPUT] = self->inputs[MIDI_INPUT] = (struct pollfd){-1, POLLIN};
    self->midi_name = midi ? source_name(midi) : NULL;
    self->arriving.takes_notes = midi;
    // The port comes last, so whoever has been told of it can count on the rest.
    bool ok = (!midi || open_midi(&self->inputs[MIDI_INPUT].fd, midi, error)) &&
              (!osc || open_osc(&self->inputs[OSC_INPUT].fd, osc, error));
    if (ok && live_thread_start(&self->thread, listen_on, self, error))
        return self;
    controller_close(self);
    return NULL;
}

void controller_close(Controller *controller) {
    if (!controller)
        return;
    live_thread_end(&controller->thread);
    for (int i = 0; i < INPUTS; i++)
        if (controller->inputs[i].fd >= 0)
            close(controller->inputs[i].fd);
    pthread_mutex_destroy(&controller->lock);
    free(controller);
}

// It reads too, so that a message counts however busy the processors are.
Controls *controller_take(Controller *controller) {
    pthread_mutex_lock(&controller->lock);
    read_arrived(controller);
    controls_take(&controller->taken, &controller->arriving, clock_seconds());
    pthread_mutex_unlock(&controller->lock);
    return &controller->taken;
}
