include("${PROJECT_SOURCE_DIR}/cmake/Grammars.cmake")
tw_subject(jobs USES engines LINKS tw_grammars tw_resources nlohmann_json::nlohmann_json Qt6::Core)
