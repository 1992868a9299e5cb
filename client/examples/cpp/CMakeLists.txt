cmake_minimum_required(VERSION 3.22)
project(my_bot LANGUAGES CXX)

find_package(tilebout REQUIRED COMPONENTS client)
add_executable(my_bot bot.cpp)
target_link_libraries(my_bot PRIVATE tilebout::client)
