#include "hosts/studio/server.h"

#include "base/memory.h"
#include "cli/advice.h"
#include "hosts/studio/calls.h"
#include "hosts/studio/page.h"
#include "hosts/studio/upload.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CALL_MAX_BYTES = 4 << 20, CONNECTION_BYTES = 256 << 10, MOST_CONNECTIONS = 128, STACK_BYTES = 8 << 20 };
enum { STATUS_TOO_LARGE = 413, STATUS_REFUSED = 422 }; // the library has renamed both

// The page loads nothing from elsewhere, cannot be framed, and tells nobody its address.
static const char *const headers[][2] = {
    {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

// One request, while its body arrives.
typedef struct {
    StudioCall *call; // NULL for an upload
    Buffer body;
    StudioUpload upload;
    bool has_failed;
    StudioFault fault;
} Exchange;

// Takes over the response, which may be NULL.
static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status, const char *media_type,
                                     struct MHD_Response *response) {
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", media_type);
    for (int i = 0; i < COUNT_OF(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Response *constant_response(const char *text) {
    return MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_PERSISTENT);
}

static enum MHD_Result send_text(struct MHD_Connection *connection, unsigned status, const char *text) {
    return send_response(connection, status, "text/plain; charset=utf-8", constant_response(text));
}

// Takes over what the reply holds.
static enum MHD_Result send_reply(struct MHD_Connection *connection, unsigned status, StudioReply *reply) {
    struct stat file;
    struct MHD_Response *response = NULL;
    if (reply->file < 0)
        response = MHD_create_response_from_buffer(reply->body.size, reply->body.data, MHD_RESPMEM_MUST_FREE);
    else if (fstat(reply->file, &file) == 0)
        response = MHD_create_response_from_fd64((uint64_t)file.st_size, reply->file);
    if (!response && reply->file >= 0)
        close(reply->file);
    if (!response)
        buffer_free(&reply->body);
    return send_response(connection, status, reply->media_type ? reply->media_type : "application/json", response);
}

// Stale work gets an empty answer.
static enum MHD_Result send_fault(struct MHD_Connection *connection, unsigned status, StudioFault *fault) {
    if (fault->error.kind == ERROR_SILENT)
        return send_text(connection, MHD_HTTP_NO_CONTENT, "");
    advice_add(&fault->error);
    studio_files_hide_folder(fault->error.text);
    StudioReply reply = {.file = -1};
    json_t *told = json_pack("{so si}", "message", studio_json_text(fault->error.text), "stage", fault->stage);
    return studio_json_write(told, &reply.body, &fault->error) ? send_reply(connection, status, &reply) : MHD_NO;
}

static enum MHD_Result send_to_page(const StudioServer *server, struct MHD_Connection *connection) {
    char location[STUDIO_TOKEN_SIZE + 2];
    snprintf(location, sizeof location, "/%s/", server->access.token);
    struct MHD_Response *response = constant_response("");
    if (response)
        MHD_add_response_header(response, "Location", location);
    return send_response(connection, MHD_HTTP_SEE_OTHER, "text/plain", response);
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// A request is judged by its headers, before any of its body is taken.
static enum MHD_Result begin(StudioServer *server, struct MHD_Connection *connection, const char *path,
                             const char *method, void **state) {
    static const char uploads[] = "files/";
    bool is_local = studio_access_is_local(header(connection, "Host"), header(connection, "Origin"));
    bool is_get = strcmp(method, "GET") == 0;
    const char *name = studio_access_after_token(&server->access, path);
    if (is_local && is_get && (name ? !*name : studio_access_take_ticket(&server->access, path)))
        return send_to_page(server, connection);
    if (!is_local || !name || *name++ != '/')
        return send_text(connection, MHD_HTTP_FORBIDDEN, "Open the address that bendkit-studio printed.\n");
    name = *name ? name : "index.html";
    if (is_get && studio_page_text(name))
        return send_response(connection, MHD_HTTP_OK, studio_page_media_type(name),
                             constant_response(studio_page_text(name)));
    StudioCall *call = studio_find_call(method, name);
    if (!call && (strcmp(method, "PUT") != 0 || strncmp(name, uploads, strlen(uploads)) != 0))
        return send_text(connection, MHD_HTTP_NOT_FOUND, "There is no such page.\n");
    Exchange *exchange = *state = calloc(1, sizeof *exchange);
    if (!exchange)
        return MHD_NO;
    exchange->call = call;
    exchange->fault.stage = -1;
    const char *length = header(connection, "Content-Length");
    int64_t size = length ? strtoll(length, NULL, 10) : 0;
    if (call || studio_upload_begin(&exchange->upload, name + strlen(uploads), size, &exchange->fault.error))
        return MHD_YES;
    return send_fault(connection, size > STUDIO_UPLOAD_MAX_BYTES ? STATUS_TOO_LARGE : STATUS_REFUSED, &exchange->fault);
}

static bool take_body(Exchange *exchange, const char *bytes, size_t size, Error *error) {
    if (!exchange->call)
        return studio_upload_add(&exchange->upload, bytes, size, error);
    if (exchange->body.size + size > CALL_MAX_BYTES)
        return FAIL(error, "the request is over the limit of %d MB", CALL_MAX_BYTES >> 20);
    return buffer_append(&exchange->body, bytes, size, error);
}

static bool answer(Studio *studio, Exchange *exchange, StudioReply *reply) {
    Error *error = &exchange->fault.error;
    if (!exchange->call) {
        json_t *file = studio_upload_finish(&exchange->upload, error);
        return file && studio_json_write(file, &reply->body, error);
    }
    json_error_t cause;
    json_t *request = exchange->body.size > 0
                          ? json_loadb((const char *)exchange->body.data, exchange->body.size, 0, &cause)
                          : json_object();
    if (!request)
        return FAIL_USAGE(error, "the request cannot be read: %s", exchange->body.size > 0 ? cause.text : "no memory");
    bool ok = exchange->call(studio, request, reply, &exchange->fault);
    json_decref(request);
    return ok;
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path, const char *method,
                              const char *version, const char *bytes, size_t *size, void **state) {
    (void)version;
    StudioServer *server = context;
    Exchange *exchange = *state;
    if (!exchange)
        return begin(server, connection, path, method, state);
    if (*size > 0) {
        exchange->has_failed = exchange->has_failed || !take_body(exchange, bytes, *size, &exchange->fault.error);
        *size = 0;
        return MHD_YES;
    }
    StudioReply reply = {.file = -1};
    if (!exchange->has_failed && answer(server->studio, exchange, &reply))
        return send_reply(connection, MHD_HTTP_OK, &reply);
    buffer_free(&reply.body);
    return send_fault(connection, STATUS_REFUSED, &exchange->fault);
}

static void end(void *context, struct MHD_Connection *connection, void **state, enum MHD_RequestTerminationCode why) {
    (void)context, (void)connection, (void)why;
    Exchange *exchange = *state;
    if (!exchange)
        return;
    studio_upload_abandon(&exchange->upload);
    buffer_free(&exchange->body);
    free(exchange);
    *state = NULL;
}

// The socket is made here, so that a failure has its cause.
static int listen_on_loopback(int *port, Error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    error_set(error, ERROR_FAILURE, "cannot listen on port %d: %s", *port, strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

bool studio_server_start(StudioServer *server, Studio *studio, int port, Error *error) {
    server->studio = studio;
    server->port = port;
    int listener = studio_access_begin(&server->access, error) ? listen_on_loopback(&server->port, error) : -1;
    if (listener < 0)
        return false;
    server->daemon =
        MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL,
                         handle, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, end, NULL,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
                         (size_t)CONNECTION_BYTES, MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES, MHD_OPTION_END);
    return server->daemon || FAIL(error, "cannot start the server");
}

void studio_server_stop(StudioServer *server) {
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    server->daemon = NULL;
}
