/* Tenon's whole core API. Each header can also be included alone. */
#ifndef TENON_TENON_H
#define TENON_TENON_H

#include "tenon/abi.h"
#include "tenon/builder.h"
#include "tenon/call.h"
#include "tenon/constant.h"
#include "tenon/context.h"
#include "tenon/control.h"
#include "tenon/exception.h"
#include "tenon/explain.h"
#include "tenon/generic.h"
#include "tenon/import.h"
#include "tenon/jit.h"
#include "tenon/linkage.h"
#include "tenon/machine.h"
#include "tenon/module.h"
#include "tenon/operation.h"
#include "tenon/output.h"
#include "tenon/place.h"
#include "tenon/promise.h"
#include "tenon/record.h"
#include "tenon/reflect.h"
#include "tenon/report.h"
#include "tenon/roots.h"
#include "tenon/saved.h"
#include "tenon/sugar.h"
#include "tenon/type.h"

#endif
