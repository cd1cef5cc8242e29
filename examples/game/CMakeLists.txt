add_executable(example_game game.c)
target_link_libraries(example_game PRIVATE tenon_runtime)
tenon_command_test(example_game ${TENON_PYTHON} ${PROJECT_SOURCE_DIR}/tests/reload/game.py
                   $<TARGET_FILE:example_game>)
