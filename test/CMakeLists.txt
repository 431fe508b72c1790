# All but the unit tests need a server named by the PG* variables; ./run test starts one.

find_package(GTest REQUIRED)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

# Tests compile several times faster without optimisation; the core that they call keeps it.
add_compile_options(-O0)
include_directories(.)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp unit/*/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests core readers GTest::gtest ${RAPIDCHECK})
target_precompile_headers(unit_tests PRIVATE <gtest/gtest.h> <fmt/core.h>)
gtest_discover_tests(unit_tests TEST_PREFIX unit. DISCOVERY_MODE PRE_TEST)

add_executable(accuracy_tests accuracy/duplicates_test.cpp)
target_link_libraries(accuracy_tests core GTest::gtest_main)
gtest_discover_tests(accuracy_tests TEST_PREFIX accuracy. DISCOVERY_MODE PRE_TEST)

file(GLOB server_sources CONFIGURE_DEPENDS server/*.cpp)
add_executable(server_tests ${server_sources})
target_link_libraries(server_tests GTest::gtest_main PkgConfig::client_libraries)
target_precompile_headers(server_tests PRIVATE <gtest/gtest.h> <fmt/core.h>)
gtest_discover_tests(server_tests TEST_PREFIX server. DISCOVERY_MODE PRE_TEST
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

file(GLOB regress_files CONFIGURE_DEPENDS ../sql/*.sql)
foreach(file ${regress_files})
  get_filename_component(topic ${file} NAME_WE)
  add_test(NAME regress.${topic} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND test/regress ${pg_pkglibdir} ${PROJECT_BINARY_DIR}/regress/${topic} ${topic})
endforeach()

file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md)
foreach(page ${pages})
  file(STRINGS ${page} examples REGEX "^```sql$")
  if(examples)
    get_filename_component(topic ${page} NAME_WE)
    add_test(NAME docs.${topic} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples ${page})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
endforeach()

add_test(NAME examples.students WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND test/examples examples/students/README.md)
add_test(NAME examples.two_sources WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND test/examples examples/two_sources/README.md)

add_test(NAME examples.feed WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND bash -o pipefail -c "examples/feed/run | diff -u examples/feed/expected.txt -")

# At this size a benchmark's times mean nothing, but its statements run and its answers must agree.
file(GLOB benchmarks CONFIGURE_DEPENDS ../bench/*.sql)
foreach(file ${benchmarks})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME bench.${name} COMMAND env SCALE=0.003 ${PROJECT_SOURCE_DIR}/bench/run ${name})
endforeach()
add_test(NAME bench.growth COMMAND env ROWS=40 ${PROJECT_SOURCE_DIR}/bench/growth)

# Debian's Python is the one that has Debian's Selenium.
foreach(topic guards screens)
  add_test(NAME page.${topic} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND /usr/bin/python3 -B test/page/${topic}_test.py)
  set_tests_properties(page.${topic} PROPERTIES TIMEOUT 900)
endforeach()

add_test(NAME lint.names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lint-names)

# Only ./run fuzz builds these, with clang; being listed here gets them linted.
file(GLOB harnesses CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(harness ${harnesses})
  get_filename_component(name ${harness} NAME_WE)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${harness})
  target_link_libraries(fuzz_${name} core readers -fsanitize=fuzzer)
endforeach()

add_test(NAME docs.reference WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND bash -o pipefail -c "scripts/reference | diff -u docs/reference.md -")
