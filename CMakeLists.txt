cmake_minimum_required(VERSION 3.25)
project(gpugather VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(GPUGATHER_WERROR "Treat warnings as errors" OFF)
option(GPUGATHER_TESTS "Build the unit tests" OFF)
option(GPUGATHER_SANITIZE "Build with ASan and UBSan, and add the fuzz targets to the tests; needs Clang" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Unity.cmake)

add_library(project_options INTERFACE)
target_include_directories(project_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_options(project_options INTERFACE -Wall -Wextra -Wconversion $<$<BOOL:${GPUGATHER_WERROR}>:-Werror>)
# For a bug in GCC 12.2 at -O2: where two members of a union start with different one-byte enums, partial-redundancy
# elimination takes their loads for one and keeps one alias set, so a Value moved through tl::expected loses its type.
target_compile_options(project_options INTERFACE -fno-strict-aliasing)
# Designated initializers leave out fields on purpose.
target_compile_options(project_options INTERFACE -Wno-missing-field-initializers)
target_link_libraries(project_options INTERFACE fmt::fmt tl::expected Threads::Threads)

if(GPUGATHER_SANITIZE)
  target_compile_options(project_options INTERFACE
    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  target_link_options(project_options INTERFACE -fsanitize=address,undefined)
endif()

function(add_folder_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(${name} STATIC ${sources})
  unite_by_folder(${name})
  target_link_libraries(${name} PUBLIC project_options ${ARGN})
endfunction()

add_embedded_files(embedded
  stack/*.yaml rules/*.yaml templates/* analyzer/*.sql analyzer/*.yaml collector/*.sh)
add_folder_library(base embedded PkgConfig::bundle_libraries ${re2} ${jemalloc} OpenSSL::Crypto nlohmann_json::nlohmann_json)
add_folder_library(stack base)
add_folder_library(bundle stack)
add_folder_library(collector bundle PkgConfig::collector_libraries ${wslay})
add_folder_library(analyzer bundle PkgConfig::analyzer_libraries ${sqlite3})
add_folder_library(shell analyzer PkgConfig::httplib)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(cli OBJECT ${cli_sources})
unite_by_folder(cli)
target_compile_definitions(cli PRIVATE GPUGATHER_VERSION="${PROJECT_VERSION}")
target_link_libraries(cli PUBLIC collector analyzer shell CLI11::CLI11)
add_executable(gpugather)
target_link_libraries(gpugather PRIVATE cli)

include(cmake/Version.cmake)
include(cmake/Static.cmake)
include(cmake/Install.cmake)

if(GPUGATHER_TESTS)
  add_subdirectory(tests)
endif()
