/* A plugin for qemu-user, which prints how many instructions a program of one thread has run.
 * QEMU's packages have no header for plugins, so the few calls are declared here. */
#include <inttypes.h>
#include <stdio.h>

/* QEMU 9 and later want 2. */
#ifndef PLUGIN_VERSION
#define PLUGIN_VERSION 1
#endif

struct qemu_plugin_tb;
typedef struct qemu_plugin_tb Block;
enum { READS_NO_REGISTERS };

size_t qemu_plugin_tb_n_insns(const Block *block);
void qemu_plugin_register_vcpu_tb_exec_cb(Block *block, void (*on_run)(unsigned, void *), int flags,
                                          void *data);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*on_translation)(uint64_t, Block *));
void qemu_plugin_register_atexit_cb(uint64_t id, void (*on_end)(uint64_t, void *), void *data);

#pragma GCC visibility push(default)
int qemu_plugin_version = PLUGIN_VERSION;
int qemu_plugin_install(uint64_t id, const void *facts, int argument_count, char **arguments);
#pragma GCC visibility pop

static uint64_t total;

static void count(unsigned processor, void *length) {
    (void)processor;
    total += (uintptr_t)length;
}

static void watch(uint64_t id, Block *block) {
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_cb(block, count, READS_NO_REGISTERS,
                                         (void *)qemu_plugin_tb_n_insns(block));
}

static void report(uint64_t id, void *data) {
    (void)id, (void)data;
    fprintf(stderr, "%" PRIu64 "\n", total);
}

int qemu_plugin_install(uint64_t id, const void *facts, int argument_count, char **arguments) {
    (void)facts, (void)argument_count, (void)arguments;
    qemu_plugin_register_vcpu_tb_trans_cb(id, watch);
    qemu_plugin_register_atexit_cb(id, report, NULL);
    return 0;
}
