# The Python package, in the folder python/ of the build: the module, and links to the sources.
# setup.py builds the module this way too.

# Debian's Python packages are for its own interpreter, which may not be the first on the path.
if(NOT Python_EXECUTABLE AND EXISTS /usr/bin/python3)
  set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python to build the package for")
endif()
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG QUIET)
if(NOT Python_FOUND OR NOT pybind11_FOUND)
  set(needs "The Python package needs Python 3.10 or later with its headers (python3-dev), and "
    "pybind11 2.10 or later (pybind11-dev)")
  if(TILEBOUT_PYTHON)
    message(FATAL_ERROR ${needs})
  endif()
  message(STATUS ${needs} ", so it is left out")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/tilebout)
Python_add_library(tilebout_python MODULE WITH_SOABI
  native/batches.cpp native/boards.cpp native/casters.cpp native/module.cpp native/positions.cpp
  native/replays.cpp)
target_link_libraries(tilebout_python PRIVATE tilebout::bots pybind11::headers)
target_link_options(tilebout_python PRIVATE LINKER:--exclude-libs,ALL)
target_compile_definitions(tilebout_python PRIVATE TILEBOUT_VERSION="${PROJECT_VERSION}")
tilebout_compile_options(tilebout_python)
set_target_properties(tilebout_python PROPERTIES
  OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)

file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS tilebout/*.py tilebout/*.pyi tilebout/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
