find_package(CLI11 REQUIRED)
tw_subject(workspace USES scan export probe paths LINKS CLI11::CLI11 Qt6::Core)
