/* Where the arguments and the result of a signature travel on the context's target. */
#ifndef TENON_ABI_H
#define TENON_ABI_H

#include "tenon/handle.h"

#endif
