# A project that uses an installed rumbo.
cmake_minimum_required(VERSION 3.19)
project(rumbo_examples LANGUAGES C CXX)

find_package(rumbo 0.1 REQUIRED)

add_executable(robot robot.c)
target_link_libraries(robot PRIVATE rumbo::rumbo)

add_executable(robot_cpp robot.cpp)
target_compile_features(robot_cpp PRIVATE cxx_std_17)
target_link_libraries(robot_cpp PRIVATE rumbo::static)
