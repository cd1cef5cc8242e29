/* Uses the runtime alone. */
#include <tenon/runtime.h>

#include <stdio.h>

int main(void) {
    tn_problem problem;
    bool refused = !tn_library_open("/no/such/library.so", &problem);
    puts(refused && problem.status == TN_STATUS_BAD_FILE ? "refused" : "accepted");
    return 0;
}
