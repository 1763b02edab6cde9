// The language's operators, functions and names, each as the steps that it stands for.
#pragma once
#include "param/formula/graph.h"

enum { BUILTIN_MAX_ARGUMENTS = 4 };

// A number has the same step in every part.
typedef struct {
    int parts[COLOUR_PARTS];
    bool is_colour;
} Term;

static inline Term term_number(int step) {
    return (Term){{step, step, step, step}};
}

typedef struct Builtin Builtin;

typedef struct {
    Graph *graph;
    FormulaKind kind;
    const Builtin *builtin;
    Term arguments[BUILTIN_MAX_ARGUMENTS]; // those that are not given are 0
    int count;
} BuiltinCall;

// It has one of `op`, `of_parts` and `of_terms`. The first two work on colours part by part.
struct Builtin {
    const char *name;
    int fewest, most; // arguments; one that takes none is a plain name
    FormulaOp op;
    int (*of_parts)(const BuiltinCall *call, const int *arguments);
    Term (*of_terms)(const BuiltinCall *call);
    double detail;      // for a function that serves several rows
    bool takes_numbers; // and no colours
    bool needs_pixel;   // so only a script has it
    bool reads_input;
};

// It ends with a row that has no name. Operators are named by their marks; the minus sign is "-x".
extern const Builtin builtin_table[];

// NULL if there is none.
const Builtin *builtin_find(const char *name);

Term builtin_apply(const BuiltinCall *call);

// The alpha that a colour has unless it says otherwise: the input's.
int builtin_usual_alpha(Graph *graph, FormulaKind kind);
