/* What generated code calls to throw and to catch. It keeps no state, so an exception can go from
 * one library's copy of the runtime to another's.
 *
 * A type's tag is a text: its descriptor's identity in 16 hexadecimal digits, a space, and its
 * name.
 */
#pragma once

#include "runtime/thrown_roots.h"
#include "tenon/metadata.h"

#if defined(__linux__) || defined(__APPLE__) || defined(__MINGW32__)
#define TN_RT_EXCEPTIONS 1

#include <unwind.h>

/* What every language's exceptions begin with. gcc has another name for it on ARM. */
#ifdef __arm__
typedef _Unwind_Control_Block UnwindHeader;
#else
typedef struct _Unwind_Exception UnwindHeader;
#endif

/* These return only if no handler would catch the exception, whose life they have then ended. They
 * give the length of a text that says what it was. `destroy` may be NULL. */
TN_API size_t tn_rt_throw(const char **uncaught, const void *value, const char *tag, size_t size,
                          size_t alignment, tn_witness destroy);
/* For a value with managed pointers. `list` is from tn_rt_thrown_roots. */
TN_API size_t tn_rt_throw_roots(const char **uncaught, const void *value, const char *tag,
                                size_t size, size_t alignment, tn_witness destroy,
                                ThrownRoots **list, const unsigned char *table, size_t table_size);
TN_API size_t tn_rt_throw_dependent(const char **uncaught, const void *value,
                                    const tn_metadata *type);
TN_API size_t tn_rt_rethrow(const char **uncaught, UnwindHeader *exception);

/* Whether the exception, which may be any language's, holds a value of that type. */
TN_API bool tn_rt_holds(const UnwindHeader *exception, const char *tag);
TN_API bool tn_rt_holds_dependent(const UnwindHeader *exception, const tn_metadata *type);

/* Both end the exception's life: one moves its value out, and the other destroys it. */
TN_API void tn_rt_catch(UnwindHeader *exception, void *value);
TN_API void tn_rt_release_exception(UnwindHeader *exception);

/* Each unwinder calls a personality in its own way. */
#if defined(__SEH__)
TN_API int tn_rt_personality(void *record, void *frame, void *registers, void *dispatcher);
#elif defined(__arm__)
TN_API _Unwind_Reason_Code tn_rt_personality(_Unwind_State state, UnwindHeader *exception,
                                             struct _Unwind_Context *frame);
#else
TN_API _Unwind_Reason_Code tn_rt_personality(int version, _Unwind_Action actions,
                                             _Unwind_Exception_Class language,
                                             UnwindHeader *exception,
                                             struct _Unwind_Context *frame);
#endif

#else
#define TN_RT_EXCEPTIONS 0
#endif
