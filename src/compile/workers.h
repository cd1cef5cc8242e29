/* The one pool of workers: a queue of tasks, and the threads that run a back end on them. Only the
 * context's thread calls these. What comes of a task does not depend on who ran it. */
#pragma once

#include "code/backend.h"
#include "compile/report.h"

typedef struct Workers Workers;

/* Less work than this, in instructions, does not pay for waking a thread. */
enum { BATCH_WEIGHT = 4096 };

/* Each has a job like `model`. NULL after recording an error. */
Workers *workers_new(const Backend *backend, const Job *model);
/* Takes NULL too. All the code that they made goes with them. */
void workers_free(Workers *workers);

/* Whether their code is what these options would give. */
bool workers_serve(const Workers *workers, const tn_compile_options *options);

/* While the front end goes on: has a thread open the back end, and start on a task. Neither reports
 * a failure. */
void workers_warm_up(Workers *workers);
/* True when the task has filled a batch. If no thread may be started, that has been compiled. */
bool workers_offer(Workers *workers, Task task, Report *report);
/* So many of the first tasks will not be touched again. One that has failed has no code. */
uint32_t workers_finished_count(Workers *workers);

/* It waits for workers_run. False after recording an error. */
bool workers_add(Workers *workers, Task task);
/* Joins in until each task is done, or one has failed; then it gives that job. More tasks may be
 * added afterwards. */
const Job *workers_run(Workers *workers, Report *report);

/* In the order they came. NULL past the last. */
const Task *workers_task(const Workers *workers, uint32_t index);
/* Forgets every task, all code and any failure. */
void workers_forget(Workers *workers);
