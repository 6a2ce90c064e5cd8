# cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=TERMWEAVE -DKENLM=KENLM_SOURCES
cmake_minimum_required(VERSION 3.16)
project(termweave_decoder CXX)

find_package(termweave 0.1 REQUIRED)

if(NOT EXISTS "${KENLM}/lm/model.hh")
  message(FATAL_ERROR "Set KENLM to the absolute path of KenLM's unpacked sources, such as PyPI's kenlm-0.3.0.")
endif()

# The part of KenLM that answers queries. It needs no Boost, and as one unit it compiles in seconds.
file(GLOB kenlm_sources ${KENLM}/lm/*.cc ${KENLM}/util/*.cc ${KENLM}/util/double-conversion/*.cc)
list(FILTER kenlm_sources EXCLUDE REGEX "_(main|test)\\.cc$")
add_library(kenlm STATIC ${kenlm_sources})
set_target_properties(kenlm PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 11)
set_source_files_properties(${KENLM}/util/float_to_string.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(KENLM_MAX_ORDER 5 CACHE STRING "The longest n-gram of a language model")
target_compile_definitions(kenlm PUBLIC KENLM_MAX_ORDER=${KENLM_MAX_ORDER})
target_compile_options(kenlm PRIVATE -w)
target_include_directories(kenlm SYSTEM PUBLIC ${KENLM})

add_executable(decoder main.cpp)
target_link_libraries(decoder PRIVATE termweave::termweave kenlm)
