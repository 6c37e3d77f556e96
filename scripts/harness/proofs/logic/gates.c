/* The store of circuit.py's gates, as a Python module. That file explains bits, signatures, cut
 * points and windows, and does the proving. */
#include <Python.h>

#include <sys/mman.h>

#define SIGNATURE_WORDS 5
#define TRIALS          (64 * SIGNATURE_WORDS)
#define KEPT_TRIALS     128
#define MOST_NODES      (1u << 25)
#define BUCKET_BITS     20
#define FILTER_BITS     21
#define NOT_CUT         INT32_MAX

typedef uint32_t bit;
enum kind { LEAF, AND, XOR };

typedef struct {
    uint32_t kind;
    bit a, b;
} gate;

typedef struct {
    gate gate;
    /* The node itself, or the cut point that it was proved to equal. */
    bit same;
    int32_t layer;
    /* Lists that end in 0: the gates whose `b` is this node, and the cut points of a bucket. */
    uint32_t first_user, next_user, next_in_bucket;
    /* Its number in the window that is being written, or 0. */
    uint32_t number;
    uint64_t signature[SIGNATURE_WORDS];
} node;

/* Memory is taken only for the part that is used. */
typedef struct {
    node nodes[MOST_NODES];
    /* Room for a window: the path to the node in hand, and the nodes that are done. */
    uint32_t path[MOST_NODES], done[MOST_NODES];
    /* By a signature's hash. The filter fits the cache, and rules most gates out. */
    uint32_t buckets[1 << BUCKET_BITS];
    uint8_t filter[(1 << FILTER_BITS) / 8];
} store;

typedef struct {
    PyObject head;
    /* Takes the graph, a bit, a cut point and its layer. Before it says no, it adds a trial. */
    PyObject *are_equal;
    store *store;
    node *nodes;
    uint32_t count, next_trial;
} graph;

static uint64_t word_of(const graph *g, bit x, int word)
{
    return g->nodes[x >> 1].signature[word] ^ -(uint64_t)(x & 1);
}

static void simulate(graph *g, node *n, int word)
{
    uint64_t a = word_of(g, n->gate.a, word), b = word_of(g, n->gate.b, word);
    n->signature[word] = n->gate.kind == XOR ? a ^ b : a & b;
}

/* This and the other functions that return a long give -1 with an exception. */
static long add_node(graph *g, gate gate)
{
    if (g->count == MOST_NODES)
        return PyErr_NoMemory(), -1;
    g->nodes[g->count] = (node){.gate = gate, .same = 2 * g->count, .layer = NOT_CUT};
    return 2 * g->count++;
}

/* Inverted if need be, so that it is false in trial 0. */
static bit upright(const graph *g, bit x)
{
    return x ^ (word_of(g, x, 0) & 1);
}

/* Of FILTER_BITS bits. */
static uint32_t hash_of(const graph *g, bit x)
{
    uint64_t hash = 0;
    for (int word = 0; word < SIGNATURE_WORDS; word++)
        hash = (hash ^ hash >> 32 ^ word_of(g, upright(g, x), word)) * 0x9e3779b97f4a7c15;
    return hash >> (64 - FILTER_BITS);
}

static uint32_t *bucket_of(const graph *g, uint32_t hash)
{
    return &g->store->buckets[hash >> (FILTER_BITS - BUCKET_BITS)];
}

/* A cut point, or its inverse, that has the signature of `x`; or 0. */
static bit twin_of(const graph *g, bit x)
{
    uint32_t hash = hash_of(g, x);
    if (!(g->store->filter[hash / 8] >> hash % 8 & 1))
        return 0;
    for (uint32_t i = *bucket_of(g, hash); i; i = g->nodes[i].next_in_bucket) {
        bit twin = upright(g, 2 * i) ^ upright(g, x) ^ x;
        int word = 0;
        while (word < SIGNATURE_WORDS && word_of(g, twin, word) == word_of(g, x, word))
            word++;
        if (word == SIGNATURE_WORDS)
            return twin;
    }
    return 0;
}

static void put_in_bucket(graph *g, uint32_t i)
{
    uint32_t hash = hash_of(g, 2 * i), *bucket = bucket_of(g, hash);
    g->store->filter[hash / 8] |= 1 << hash % 8;
    g->nodes[i].next_in_bucket = *bucket;
    *bucket = i;
}

/* An old gate is tried again, since it may be older than its cut point. */
static long merged(graph *g, bit x)
{
    if (g->nodes[x >> 1].same != x || g->nodes[x >> 1].layer != NOT_CUT)
        return g->nodes[x >> 1].same;
    for (bit twin; (twin = twin_of(g, x));) {
        int layer = g->nodes[twin >> 1].layer;
        PyObject *verdict = PyObject_CallFunction(g->are_equal, "OIIi", g, x, twin, layer);
        if (!verdict)
            return -1;
        int is_proved = verdict == Py_True;
        Py_DECREF(verdict);
        if (is_proved)
            return g->nodes[x >> 1].same = twin;
    }
    return x;
}

/* `a` is the older input. */
static long find_or_add(graph *g, enum kind kind, bit a, bit b)
{
    for (uint32_t i = g->nodes[b >> 1].first_user; i; i = g->nodes[i].next_user) {
        gate known = g->nodes[i].gate;
        if (known.kind == kind && known.a == a && known.b == b)
            return merged(g, 2 * i);
    }
    long x = add_node(g, (gate){kind, a, b});
    if (x < 0)
        return -1;
    g->nodes[x >> 1].next_user = g->nodes[b >> 1].first_user;
    g->nodes[b >> 1].first_user = x >> 1;
    for (int word = 0; word < SIGNATURE_WORDS; word++)
        simulate(g, &g->nodes[x >> 1], word);
    return merged(g, x);
}

static long and_of(graph *g, bit a, bit b)
{
    if (a > b)
        return and_of(g, b, a);
    if (a == 0 || a == (b ^ 1))
        return 0;
    return a == 1 || a == b ? b : find_or_add(g, AND, a, b);
}

/* `x` may be -1. */
static long inverted_if(long x, bit condition)
{
    return x < 0 ? x : x ^ (condition & 1);
}

static long or_of(graph *g, bit a, bit b)
{
    return inverted_if(and_of(g, a ^ 1, b ^ 1), 1);
}

static long xor_of(graph *g, bit a, bit b)
{
    bit older = (a < b ? a : b) & ~1u, newer = (a < b ? b : a) & ~1u;
    if (older == 0 || older == newer)
        return a ^ b;
    /* x ^ (x ^ y) is y, which makes a masked swap mere wiring. */
    gate inner = g->nodes[newer >> 1].gate;
    if (inner.kind == XOR && (inner.a == older || inner.b == older))
        return inverted_if(inner.a ^ inner.b ^ older, a ^ b);
    return inverted_if(find_or_add(g, XOR, older, newer), a ^ b);
}

static int is_leaf(const node *n, int32_t layer)
{
    return n->gate.kind == LEAF || n->layer <= layer;
}

static int is_numbered(const graph *g, bit x)
{
    return x < 2 || g->nodes[x >> 1].number;
}

static bit renumbered(const graph *g, bit x)
{
    return 2 * g->nodes[x >> 1].number | (x & 1);
}

/* Numbers the nodes behind `root`, inputs first, after the `count` that are done. */
static uint32_t number_behind(graph *g, bit root, int32_t layer, uint32_t count)
{
    uint32_t depth = !is_numbered(g, root);
    g->store->path[0] = root >> 1;
    while (depth) {
        node *n = &g->nodes[g->store->path[depth - 1]];
        bit input = is_numbered(g, n->gate.a) ? n->gate.b : n->gate.a;
        if (!is_leaf(n, layer) && !is_numbered(g, input)) {
            g->store->path[depth++] = input >> 1;
        } else {
            g->store->done[count++] = g->store->path[--depth];
            n->number = count;
        }
    }
    return count;
}

/* From here on, Python's side. */

static long read_bit(const graph *g, PyObject *object)
{
    long x = PyLong_AsLong(object);
    if (x >= 0 && x < 2L * g->count)
        return x;
    if (!PyErr_Occurred())
        PyErr_Format(PyExc_ValueError, "%ld is no bit of this circuit", x);
    return -1;
}

/* Reads a list of bits, which bit_at may then index, and a layer if there is one. */
static int read_bits(const graph *g, PyObject *arguments, PyObject **bits, int32_t *layer)
{
    if (!PyArg_ParseTuple(arguments, layer ? "O!i" : "O!", &PyList_Type, bits, layer))
        return 0;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(*bits); i++)
        if (read_bit(g, PyList_GET_ITEM(*bits, i)) < 0)
            return 0;
    return 1;
}

static bit bit_at(PyObject *bits, Py_ssize_t i)
{
    return PyLong_AsLong(PyList_GET_ITEM(bits, i));
}

#define GATE_METHOD(name)                                                                          \
    static PyObject *name##_method(graph *g, PyObject *const *arguments, Py_ssize_t count)         \
    {                                                                                              \
        if (count != 2)                                                                            \
            return PyErr_Format(PyExc_TypeError, "a gate takes two bits");                         \
        long a = read_bit(g, arguments[0]), b = a < 0 ? -1 : read_bit(g, arguments[1]);            \
        long x = b < 0 ? -1 : name##_of(g, a, b);                                                  \
        return x < 0 ? NULL : PyLong_FromLong(x);                                                  \
    }
GATE_METHOD(and)
GATE_METHOD(or)
GATE_METHOD(xor)

static PyObject *variable(graph *g, PyObject *signature)
{
    if (!PyBytes_Check(signature) || PyBytes_GET_SIZE(signature) != TRIALS / 8)
        return PyErr_Format(PyExc_TypeError, "a signature is %d bytes", TRIALS / 8);
    long x = add_node(g, (gate){LEAF, 0, 0});
    if (x < 0)
        return NULL;
    memcpy(g->nodes[x >> 1].signature, PyBytes_AS_STRING(signature), TRIALS / 8);
    return PyLong_FromLong(x);
}

static PyObject *gate_of(graph *g, PyObject *object)
{
    long x = read_bit(g, object);
    if (x < 0)
        return NULL;
    gate its = g->nodes[x >> 1].gate;
    if (its.kind == LEAF)
        Py_RETURN_NONE;
    return Py_BuildValue("NII", PyBool_FromLong(its.kind == XOR), its.a, its.b);
}

static PyObject *signature(graph *g, PyObject *object)
{
    long x = read_bit(g, object);
    if (x < 0)
        return NULL;
    uint64_t words[SIGNATURE_WORDS];
    for (int word = 0; word < SIGNATURE_WORDS; word++)
        words[word] = word_of(g, x, word);
    return PyBytes_FromStringAndSize((const char *)words, sizeof words);
}

static PyObject *cut(graph *g, PyObject *arguments)
{
    PyObject *bits;
    int32_t layer;
    if (!read_bits(g, arguments, &bits, &layer))
        return NULL;
    for (Py_ssize_t at = 0; at < PyList_GET_SIZE(bits); at++) {
        uint32_t i = bit_at(bits, at) >> 1;
        if (i && layer != NOT_CUT && g->nodes[i].layer == NOT_CUT) {
            g->nodes[i].layer = layer;
            put_in_bucket(g, i);
        }
    }
    Py_RETURN_NONE;
}

static PyObject *window(graph *g, PyObject *arguments)
{
    PyObject *bits;
    int32_t layer;
    if (!read_bits(g, arguments, &bits, &layer))
        return NULL;
    uint32_t count = 0, roots = PyList_GET_SIZE(bits);
    for (uint32_t i = 0; i < roots; i++)
        count = number_behind(g, bit_at(bits, i), layer, count);

    PyObject *gates = PyBytes_FromStringAndSize(NULL, (count + roots) * sizeof(gate));
    if (gates) {
        gate *out = (gate *)PyBytes_AS_STRING(gates);
        for (uint32_t i = 0; i < count; i++) {
            const node *n = &g->nodes[g->store->done[i]];
            *out++ = is_leaf(n, layer)
                         ? (gate){LEAF, 0, 0}
                         : (gate){n->gate.kind, renumbered(g, n->gate.a), renumbered(g, n->gate.b)};
        }
        for (uint32_t i = 0; i < roots; i++)
            *out++ = (gate){AND, 1, renumbered(g, bit_at(bits, i))};
    }
    uint32_t leaves = 0;
    for (uint32_t i = 0; i < count; i++) {
        node *n = &g->nodes[g->store->done[i]];
        n->number = 0;
        if (is_leaf(n, layer))
            g->store->done[leaves++] = 2 * g->store->done[i];
    }
    PyObject *listed =
        PyBytes_FromStringAndSize((const char *)g->store->done, leaves * sizeof(bit));
    return Py_BuildValue("NN", gates, listed);
}

static PyObject *add_trial(graph *g, PyObject *arguments)
{
    PyObject *bits;
    if (!read_bits(g, arguments, &bits, NULL))
        return NULL;
    int trial = KEPT_TRIALS + g->next_trial++ % (TRIALS - KEPT_TRIALS), word = trial / 64;
    for (Py_ssize_t at = 0; at < PyList_GET_SIZE(bits); at++) {
        bit x = bit_at(bits, at);
        g->nodes[x >> 1].signature[word] ^= ~word_of(g, x, word) & UINT64_C(1) << trial % 64;
    }
    memset(g->store->buckets, 0, sizeof g->store->buckets);
    memset(g->store->filter, 0, sizeof g->store->filter);
    for (uint32_t i = 1; i < g->count; i++) {
        if (g->nodes[i].gate.kind != LEAF)
            simulate(g, &g->nodes[i], word);
        if (g->nodes[i].layer != NOT_CUT)
            put_in_bucket(g, i);
    }
    Py_RETURN_NONE;
}

static PyObject *size(graph *g, PyObject *Py_UNUSED(nothing))
{
    return PyLong_FromLong(g->count);
}

static PyObject *new_graph(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords))
{
    PyObject *are_equal;
    graph *g = PyArg_ParseTuple(arguments, "O", &are_equal) ? (graph *)type->tp_alloc(type, 0) : 0;
    if (!g)
        return NULL;
    g->are_equal = Py_NewRef(are_equal);
    g->store = mmap(NULL, sizeof(store), PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (g->store == MAP_FAILED) {
        Py_DECREF(g);
        return PyErr_NoMemory();
    }
    madvise(g->store, sizeof(store), MADV_HUGEPAGE);
    g->nodes = g->store->nodes;
    add_node(g, (gate){LEAF, 0, 0});
    return (PyObject *)g;
}

static void free_graph(graph *g)
{
    if (g->store != MAP_FAILED)
        munmap(g->store, sizeof(store));
    Py_DECREF(g->are_equal);
    PyObject_Free(g);
}

#define METHOD(function) (PyCFunction)(void (*)(void))(function)
static PyMethodDef methods[] = {
    {"and_", METHOD(and_method), METH_FASTCALL, NULL},
    {"or_", METHOD(or_method), METH_FASTCALL, NULL},
    {"xor", METHOD(xor_method), METH_FASTCALL, NULL},
    {"variable", METHOD(variable), METH_O, "Takes its signature."},
    {"gate", METHOD(gate_of), METH_O, NULL},
    {"signature", METHOD(signature), METH_O, NULL},
    {"cut", METHOD(cut), METH_VARARGS, "Takes bits and their layer."},
    {"window", METHOD(window), METH_VARARGS,
     "Takes bits and the leaves' last layer. Returns a Window, and its leaves in order."},
    {"add_trial", METHOD(add_trial), METH_VARARGS,
     "Makes these variables or inverses true in the next trial in turn, but never in a kept one."},
    {"size", METHOD(size), METH_NOARGS, NULL},
    {0},
};

static PyTypeObject graph_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "gates.Graph",
    .tp_basicsize = sizeof(graph),
    .tp_new = new_graph,
    .tp_dealloc = (destructor)free_graph,
    .tp_methods = methods,
};

PyMODINIT_FUNC PyInit_gates(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "gates", .m_size = -1};
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddType(module, &graph_type) || PyModule_AddIntMacro(module, TRIALS)))
        Py_CLEAR(module);
    return module;
}
