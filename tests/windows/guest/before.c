#include "stepper.h"

void before_tenons_code(void) {
}
