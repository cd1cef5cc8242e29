/* opener FIRST SECOND: opens and reloads two builds of rules.zig, and counts dyld's images. */
#undef NDEBUG
#include "tenon/guard.h"
#include "tenon/reload.h"

#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>

uint32_t image_count(void) __asm__("__dyld_image_count");

TN_DESCRIBE_FUNCTION(Step, uint8_t, uint8_t);

static void open_and_close(const char *path) {
    tn_problem problem;
    tn_library *library = tn_library_open(path, &problem);
    assert(library && image_count() == 2 && !dlsym(RTLD_DEFAULT, "step"));
    tn_library_close(library);
    assert(image_count() == 1);
}

int main(int count, char **words) {
    assert(count == 3);
    open_and_close(words[1]);

    tn_problem problem;
    tn_reloadable *rules = tn_reloadable_open(words[1], &problem);
    Step step = TN_RELOADABLE_LOOKUP(rules, "step", Step, NULL);
    assert(step(1) == 1);

    /* dyld knows the private copy by the file's name. */
    tn_library *shared = tn_library_open(words[1], &problem);
    if (!shared) return puts(problem.message), 0;
    assert(TN_LOOKUP(tn_library_table(shared), "step", Step, NULL)(5) == 5);
    tn_library_close(shared);

    assert(rename(words[2], words[1]) == 0 && tn_reload(rules, &problem) == TN_RELOAD_DONE);
    assert(step(1) == 11 && image_count() == 2);
    tn_guard guard;
    TN_GUARDED(&guard, step)(25);
    puts(guard.problem.message);
    tn_reloadable_close(rules);
    return image_count() != 1;
}
