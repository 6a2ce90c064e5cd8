# The example decoder, and KenLM's programs that estimate its language model.
cmake_minimum_required(VERSION 3.16)
project(termweave_etm_experiment CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_subdirectory(../../examples/cpp/decoder decoder)

add_executable(build_binary ${KENLM}/lm/build_binary_main.cc)
target_link_libraries(build_binary PRIVATE kenlm)

find_package(Boost REQUIRED COMPONENTS program_options thread)
file(GLOB sources ${KENLM}/lm/builder/*.cc ${KENLM}/lm/common/*.cc ${KENLM}/util/stream/*.cc)
list(FILTER sources EXCLUDE REGEX "_(main|test)\\.cc$")
add_executable(lmplz ${KENLM}/lm/builder/lmplz_main.cc ${sources})
target_link_libraries(lmplz PRIVATE kenlm Boost::program_options Boost::thread)
# It runs once, for seconds, and would take longer to optimise.
target_compile_options(lmplz PRIVATE -w -O0)
set_target_properties(lmplz PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 11)
