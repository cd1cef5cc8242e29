/* With a folder for its argument it writes the samples to keep of a new version, and tests nothing.
 */
#include "host/file.h"
#include "tests/saved/subject.h"

#include <stdio.h>

static Heap heap;

static void receive(void *buffer, const char *bytes, size_t size) {
    buffer_append(buffer, bytes, size);
}

Buffer saved(tn_module *m) {
    Buffer file = {.heap = &heap};
    tn_module_save(m, receive, &file);
    assert_no_error(tn_module_context(m));
    return file;
}

Buffer emitted(tn_module *m, tn_format format, const tn_compile_options *options) {
    Buffer file = {.heap = &heap};
    tn_emit_to_memory(m, format, options, receive, &file);
    assert_no_error(tn_module_context(m));
    return file;
}

Buffer contents_of(const char *path) {
    Buffer file = {.heap = &heap};
    assert_int_equal(file_read(path, &file), 0);
    return file;
}

tn_module *loaded(const Buffer *file) {
    tn_context_options options = {.size = sizeof options};
    assert_true(tn_saved_options(file->bytes, file->length, &options));
    tn_context *cx = tn_context_new(&options);
    tn_module *m = tn_module_load(cx, file->bytes, file->length);
    assert_no_error(cx);
    tn_context_release(cx);
    return m;
}

int64_t call(tn_module *m, tn_code *code, const char *name, int64_t x) {
    return find_unary(tn_module_context(m), code, name)(x);
}

static int write_sample(const char *folder, const char *name, void (*build)(tn_module *)) {
    tn_module *m = module_for("x86_64-linux-gnu");
    build(m);
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.tnm", folder, name);
    bool is_written = tn_emit(m, TN_FORMAT_MODULE, path, NULL, NULL);
    tn_module_release(m);
    return !is_written;
}

int main(int count, char **words) {
    if (count == 2)
        return write_sample(words[1], "subject", build_subject) ||
               write_sample(words[1], "statements", build_statements);
    return run_forged_tests() + run_saving_tests() + run_joining_tests() + run_jit_tests() +
           run_cache_tests();
}
