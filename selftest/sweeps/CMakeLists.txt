add_executable(tiebreak-sweep-oracles oracles.cpp)
target_include_directories(tiebreak-sweep-oracles PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_compile_options(tiebreak-sweep-oracles PRIVATE -O1)
