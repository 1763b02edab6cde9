// Open Sound Control 1.0, as it arrives in a datagram. liblo reads bundles only on sockets of its own.
#pragma once
#include "param/controls.h"

#include <stddef.h>

// Sets each message's address to its first number. Bundles take effect at once. What is malformed is passed over.
void osc_read_packet(Controls *controls, const uint8_t *bytes, size_t size);
