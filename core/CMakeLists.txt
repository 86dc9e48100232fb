# Bottom to top: a subject can use only those that stand before it.
foreach(subject common catalog wire storage options tables engines jobs resolve clients rules scan paths export probe
                workspace estate)
  add_subdirectory(${subject})
endforeach()
