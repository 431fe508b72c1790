cmake_minimum_required(VERSION 3.25)

file(STRINGS control/pg_rinse.control version REGEX "^default_version")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(pg_rinse VERSION ${version} LANGUAGES CXX)

option(RINSE_CLIENT "Build the rinse program" ON)
option(RINSE_TESTS "Build the tests, which need the client too" OFF)
option(RINSE_WERROR "Treat warnings as errors" OFF)
option(RINSE_SANITIZE "Build for clang's sanitizers and libFuzzer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${RINSE_WERROR})
add_compile_options(-Wall -Wextra)
if(RINSE_SANITIZE)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

find_program(PG_CONFIG pg_config REQUIRED)
foreach(place includedir-server pkglibdir sharedir)
  execute_process(COMMAND ${PG_CONFIG} --${place} OUTPUT_VARIABLE pg_${place}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET icu-i18n icu-uc fmt)

file(GLOB word_lists CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/core/*/words/*.txt)
foreach(list ${word_lists})
  add_custom_command(OUTPUT generated/${list}.inc DEPENDS src/${list} scripts/embed-words
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/embed-words ${PROJECT_SOURCE_DIR}/src/${list}
            generated/${list}.inc)
  list(APPEND embedded_lists generated/${list}.inc)
endforeach()
add_custom_target(word_lists DEPENDS ${embedded_lists})

# The core is not given PostgreSQL's include path, so it cannot come to depend on the server.
file(GLOB core_sources CONFIGURE_DEPENDS src/core/*/*.cpp)
add_library(core STATIC ${core_sources})
add_dependencies(core word_lists)
target_include_directories(core PUBLIC src PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(core PUBLIC PkgConfig::libraries Threads::Threads)

find_library(PHONENUMBER phonenumber)
if(PHONENUMBER)
  target_compile_definitions(core PUBLIC RINSE_WITH_PHONENUMBER)
  target_link_libraries(core PUBLIC ${PHONENUMBER} protobuf)
endif()

file(GLOB shim_sources CONFIGURE_DEPENDS src/pg/*/*.cpp)
add_library(pg_rinse MODULE ${shim_sources})
set_target_properties(pg_rinse PROPERTIES PREFIX "")
target_include_directories(pg_rinse SYSTEM PRIVATE ${pg_includedir-server})
# PostgreSQL's headers are written for these two flags.
target_compile_options(pg_rinse PRIVATE -fno-strict-aliasing -fwrapv)
target_link_libraries(pg_rinse PRIVATE core)

if(RINSE_SANITIZE)
  target_compile_options(core PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(pg_rinse PRIVATE -shared-libasan)
endif()

# Most of a file's time goes to the headers and templates that it shares with its neighbours.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    string(REGEX REPLACE ".*/([a-z]+)/[^/]+$" "\\1" folder ${source})
    # The parsers give the same short names to their different vocabularies.
    if(NOT source MATCHES "core/parse/")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <charconv> <cmath> <functional>
    <map> <memory> <numeric> <optional> <span> <string> <vector> <fmt/core.h>)
endfunction()
compile_by_folder(core)
compile_by_folder(pg_rinse)

file(GLOB sql_files CONFIGURE_DEPENDS src/pg/*/*.sql)
set(install_script ${PROJECT_BINARY_DIR}/pg_rinse--${version}.sql)
add_custom_command(OUTPUT ${install_script} DEPENDS scripts/install-script ${sql_files}
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/install-script ${install_script})
add_custom_target(extension ALL DEPENDS pg_rinse ${install_script})

install(TARGETS pg_rinse DESTINATION ${pg_pkglibdir} COMPONENT extension)
install(DIRECTORY control/ DESTINATION ${pg_sharedir}/extension COMPONENT extension)
install(FILES ${install_script} DESTINATION ${pg_sharedir}/extension COMPONENT extension)

if(RINSE_CLIENT)
  find_package(CLI11 REQUIRED)
  find_library(LIBCSV csv REQUIRED)
  pkg_check_modules(client_libraries REQUIRED IMPORTED_TARGET fmt libpq)

  # The readers of files know nothing of the server, so that tests and fuzzers can call them.
  pkg_check_modules(file_libraries REQUIRED IMPORTED_TARGET expat fmt libarchive zlib)
  file(GLOB reader_sources CONFIGURE_DEPENDS src/client/files/*.cpp src/client/workbooks/*.cpp
       src/client/sheets/cells/*.cpp)
  add_library(readers STATIC)
  # Each release of liborcus has another interface. Without this one, workbooks are refused.
  pkg_check_modules(orcus IMPORTED_TARGET liborcus-0.17)
  if(orcus_FOUND)
    list(FILTER reader_sources EXCLUDE REGEX "/without_orcus.cpp$")
    target_link_libraries(readers PRIVATE PkgConfig::orcus orcus-spreadsheet-model-0.17)
  else()
    list(FILTER reader_sources EXCLUDE REGEX "/orcus.cpp$")
  endif()
  target_sources(readers PRIVATE ${reader_sources})
  target_include_directories(readers PUBLIC src)
  target_link_libraries(readers PRIVATE PkgConfig::file_libraries ${LIBCSV})
  if(RINSE_SANITIZE)
    target_compile_options(readers PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  compile_by_folder(readers)

  # The review page, whose files are compiled in.
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  set(review ${PROJECT_SOURCE_DIR}/src/client/review)
  file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${review} ${review}/*.sql ${review}/page/*)
  list(TRANSFORM page_files PREPEND ${review}/ OUTPUT_VARIABLE page_paths)
  add_custom_command(OUTPUT generated/client/review/files.inc DEPENDS ${page_paths} scripts/embed-files
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/embed-files generated/client/review/files.inc ${review}
            ${page_files})
  add_custom_target(page_files DEPENDS generated/client/review/files.inc)
  file(GLOB review_sources CONFIGURE_DEPENDS ${review}/*.cpp)
  add_library(review OBJECT ${review_sources})
  add_dependencies(review page_files)
  set_target_properties(review PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(${review}/embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_options(review PRIVATE -O0)
  target_include_directories(review PRIVATE src ${PROJECT_BINARY_DIR}/generated)
  target_link_libraries(review PUBLIC PkgConfig::httplib PkgConfig::client_libraries Threads::Threads)
  if(httplib_VERSION MATCHES "^0\\.11\\.")
    target_compile_definitions(review PRIVATE RINSE_HTTPLIB_0_11)
  endif()

  file(GLOB client_sources CONFIGURE_DEPENDS src/client/*.cpp)
  add_executable(rinse ${client_sources})
  target_compile_definitions(rinse PRIVATE RINSE_VERSION="${version}")
  target_include_directories(rinse PRIVATE src)
  target_link_libraries(rinse CLI11::CLI11 PkgConfig::client_libraries readers review)
  # Nothing in these needs speed, and their libraries' templates are slow to optimise.
  set_source_files_properties(src/client/main.cpp src/client/commands.cpp
                              src/client/message_json.cpp
                              PROPERTIES COMPILE_OPTIONS -O0)
  install(TARGETS rinse COMPONENT client)

  find_library(XLSXWRITER xlsxwriter REQUIRED)
  file(GLOB sheet_sources CONFIGURE_DEPENDS src/client/sheets/*.cpp)
  add_library(sheets OBJECT ${sheet_sources})
  set_target_properties(sheets PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(sheets PRIVATE -O0)
  target_link_libraries(sheets PUBLIC PkgConfig::client_libraries readers ${XLSXWRITER})
  target_link_libraries(rinse sheets)
endif()

if(RINSE_TESTS AND RINSE_CLIENT)
  enable_testing()
  add_subdirectory(test)
endif()
