# The Python package's tests. Where the package was left out of the build, they fail on its import.
if(NOT Python_EXECUTABLE)
  set(Python_EXECUTABLE python3)
endif()
foreach(name IN ITEMS board house install learning manual position program questions replay)
  add_test(NAME Python.${name}
    COMMAND ${Python_EXECUTABLE} -B -X faulthandler -m unittest ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST Python.${name} PROPERTY LABELS python)
  set_property(TEST Python.${name} PROPERTY ENVIRONMENT
    PYTHONPATH=${PROJECT_BINARY_DIR}/python TILEBOUT_BUILT_BIN=$<TARGET_FILE_DIR:tilebout>)
endforeach()

# With this build's own flags, pip's build finds all its objects in ccache.
set_property(TEST Python.install APPEND PROPERTY ENVIRONMENT
  CMAKE_ARGS=-DTILEBOUT_WERROR=${TILEBOUT_WERROR})
set_property(TEST Python.install PROPERTY TIMEOUT 600)
