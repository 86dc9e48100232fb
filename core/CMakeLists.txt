# Bottom to top: a subject can use only those that stand before it.
foreach(subject common catalog wire storage options tables engines resolve clients rules paths export probe workspace)
  add_subdirectory(${subject})
endforeach()
