// From what people type to a script that flite can read: plain ASCII, one utterance a line. Results are appended to
// `script` as a C string, which is empty if there is nothing to say. Errors give the line, counted from `line`.
#pragma once
#include "base/buffer.h"

// UTF-8 English. With `spell`, each letter and digit is said by itself. A symbol that cannot be said is
// named in a note; a letter that cannot is an error.
bool script_from_text(const char *text, int line, bool spell, Buffer *script, Error *error);

// ARPAbet, into flite's own phone names, with a stress digit on each vowel.
bool script_from_phonemes(const char *text, int line, Buffer *script, Error *error);

enum { SCRIPT_NAME_SIZE = 64 };

// A name for a file or an array: the first words in lower-case ASCII, joined by '_'. It leaves room for a number.
// With `reads_signs`, $5 is 5_dollars.
void script_name(const char *text, bool reads_signs, char name[SCRIPT_NAME_SIZE]);

bool script_is_vowel(const char *phone);
