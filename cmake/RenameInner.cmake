# Run with -P. Gives each global name in ARCHIVE that is not Tenon's own a prefix that no user's
# name has. NM and OBJCOPY are those tools.
execute_process(COMMAND ${NM} --quiet --extern-only --defined-only --format=just-symbols ${ARCHIVE}
                OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" names "${names}")
list(FILTER names EXCLUDE REGEX "^(_?tn_|\\.)|:$")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE ".+" "\\0 tenon.\\0\n")
file(WRITE ${ARCHIVE}.names ${names} "")
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${ARCHIVE}.names ${ARCHIVE}
                COMMAND_ERROR_IS_FATAL ANY)
