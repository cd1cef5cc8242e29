# Run with -P. Writes OUTPUT, which defines the array SYMBOL that base/embedded.h describes, from
# FILES, named relative to BASE.
set(arrays "")
set(rows "")
set(count 0)
foreach(path IN LISTS FILES)
    file(READ "${path}" digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
    file(RELATIVE_PATH name "${BASE}" "${path}")
    string(APPEND arrays "static const char file${count}[] = \"${escapes}\";\n")
    string(APPEND rows "    {\"${name}\", file${count}, sizeof file${count} - 1},\n")
    math(EXPR count "${count} + 1")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"base/embedded.h\"\n\n${arrays}\nconst EmbeddedFile ${SYMBOL}[] = {\n${rows}    {0},\n};\n")
