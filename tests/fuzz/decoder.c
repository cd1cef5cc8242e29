/* Fuzzes the Borsh decoder. The first byte picks one of a fixed set of types. Whatever decodes must
 * encode to the same bytes, equal itself, and print. */
#include "metadata/descriptor.h"
#include "tenon/runtime.h"
#include "tests/bridge/samples.h"
#include "tests/fuzz/fuzz.h"

TN_DESCRIBE(Tree, TN_FIELD(bool, flag), TN_POINTER_FIELD(Tree, next),
            TN_SLICE_FIELD(Tree, children));

/* The module lasts as long as the process, since the descriptors are its own. */
static const tn_descriptor *choose_type(uint8_t choice) {
    static Sampler sampler;
    static const tn_descriptor *types[256];
    if (choice < 8) return TN_DESCRIPTOR(Tree);
    if (types[choice]) return types[choice];
    if (!sampler.cx)
        sampler.cx = tn_context_new(NULL), sampler.m = tn_module_new(sampler.cx, "types");
    sampler.state = choice;
    tn_type type = sample_type(&sampler, 5);
    return types[choice] = descriptor_of(sampler.m, type_enter(sampler.cx, __func__, type));
}

static void check_value(const tn_descriptor *type, const void *value, const uint8_t *bytes,
                        size_t size) {
    tn_bytes encoded;
    require(tn_encode(type, value, &encoded, NULL) == TN_STATUS_OK, "a value does not encode");
    require(encoded.length == size && (!size || memcmp(encoded.bytes, bytes, size) == 0),
            "a value encodes to other bytes than it came from");
    free(encoded.bytes);
    require(tn_values_equal(type, value, value), "a value differs from itself");
    char text[64];
    require(tn_format_value(type, value, text, sizeof text) > 0, "a value has no text");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0) return 0;
    const tn_descriptor *type = choose_type(bytes[0]);
    void *value = malloc(type->size ? type->size : 1);
    tn_storage *storage;
    tn_problem problem;
    if (tn_decode(type, bytes + 1, size - 1, value, &storage, &problem) == TN_STATUS_OK)
        check_value(type, value, bytes + 1, size - 1);
    else
        require(!storage && problem.message[0], "a failure leaves storage, or no message");
    tn_storage_release(storage);
    free(value);
    return 0;
}
