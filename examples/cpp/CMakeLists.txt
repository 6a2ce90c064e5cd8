cmake_minimum_required(VERSION 3.16)
project(termweave_examples CXX)

find_package(termweave 0.1 REQUIRED)

foreach(example translate own_beam)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE termweave::termweave)
endforeach()
