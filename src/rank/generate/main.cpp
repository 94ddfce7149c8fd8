// usage: mpilab-generate PREPROCESSED_MPI_H WRAPPERS_CPP CALLS_H
//
// Writes a weak wrapper for every function of the installed MPI library, so that no call goes
// unseen, and the macros with which calls report the C types of their buffers.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>

#include "base/text.hpp"
#include "rank/generate/declarations.hpp"

namespace mpilab::generate {
namespace {

using Names = std::initializer_list<std::string_view>;

bool starts_with_any(std::string_view name, Names starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return name.starts_with(start); });
}

bool is_any(std::string_view name, Names names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool has(const Function& function, std::string_view type) {
  return std::any_of(function.parameters.begin(), function.parameters.end(),
                     [&](const Parameter& parameter) { return parameter.type == type; });
}

std::string_view short_name(const Function& function) {
  return std::string_view(function.name).substr(function.name.find('_') + 1);
}

enum class Treatment {
  none,        ///< Needs no wrapper.
  local,       ///< Its handles are checked and noted.
  makes_comm,  ///< A collective over its first argument.
  unmodelled,  ///< May wait for others, but carries no message that a modelled call could match.
  foreign,     ///< Brings handles or messages that the record cannot follow.
};

Treatment treatment_of(const Function& function) {
  const std::string_view name = short_name(function);
  if (starts_with_any(
          name, {"Comm_f2c", "Type_f2c", "Request_f2c", "Op_f2c", "Group_f2c", "Message_f2c"}) ||
      name.ends_with("_fromint")) {
    return Treatment::foreign;
  }
  if (function.result != "int" || contains(name, "2f") || contains(name, "2c") ||
      name.ends_with("_toint") ||
      starts_with_any(name,
                      {"T_", "Info_", "Abi_", "Error", "Add_error", "Remove_error", "Query_"}) ||
      is_any(name, {"Initialized", "Finalized", "Get_version", "Get_library_version"})) {
    return Treatment::none;
  }
  if (starts_with_any(name, {"Win_", "File_", "Put", "Rput", "Rget", "Accumulate", "Raccumulate",
                             "Get_accumulate", "Fetch_and_op", "Compare_and_swap", "Grequest_start",
                             "Psend", "Precv", "Pready", "Parrived"}) ||
      is_any(name, {"Get", "Get_c"})) {
    return Treatment::unmodelled;
  }
  if (is_any(name,
             {"Comm_dup", "Comm_dup_with_info", "Comm_create", "Comm_split", "Comm_split_type",
              "Cart_create", "Cart_sub", "Graph_create", "Dist_graph_create", "Intercomm_merge"})) {
    return Treatment::makes_comm;
  }
  if (name == "Comm_get_parent") return Treatment::local;
  // MPI 4's persistent collectives match only each other.
  if (name.ends_with("_init") && has(function, "MPI_Info") && has(function, "MPI_Request*"))
    return Treatment::unmodelled;
  const bool moves_data = name.ends_with("_c") &&
                          (has(function, "MPI_Comm") || has(function, "MPI_Message*")) &&
                          !starts_with_any(name, {"Pack", "Unpack"});
  const bool is_foreign =
      moves_data || has(function, "MPI_Comm*") || has(function, "MPI_Request*") ||
      has(function, "MPI_Request[]") || has(function, "constMPI_Request[]") ||
      starts_with_any(name, {"Session_", "Group_from_session", "Type_get_contents_c", "Buffer_",
                             "Comm_attach_buffer"}) ||
      function.name.starts_with("MPIX");
  return is_foreign ? Treatment::foreign : Treatment::local;
}

std::string feature_of(const Function& function) {
  const std::string_view name = short_name(function);
  if (name.starts_with("File_")) return "file I/O";
  if (name.starts_with("Grequest")) return "generalised requests";
  if (starts_with_any(name, {"Psend", "Precv", "Pready", "Parrived"}))
    return "partitioned communication";
  return name.ends_with("_init") ? "persistent collectives" : "one-sided communication";
}

/// What comes before the library's call, for one parameter.
std::string before(const Parameter& parameter, Treatment treatment) {
  const std::string& name = parameter.name;
  const bool is_rank_or_tag =
      parameter.type == "int" &&
      is_any(name, {"dest", "source", "root", "rank", "target_rank", "tag", "sendtag", "recvtag"});
  if (is_rank_or_tag || is_any(parameter.type, {"MPI_Status*", "MPI_Status[]"})) {
    return name + " = native(call, " + name + ");\n";
  }
  std::string substitute =
      parameter.type == "MPI_Comm" ? "lab_case::substitute(" + name + ");\n" : "";
  if (treatment == Treatment::unmodelled || treatment == Treatment::foreign) return substitute;
  if (parameter.type == "MPI_Comm") return substitute + "check_comm(call, " + name + ");\n";
  if (parameter.type == "MPI_Group") return "check_group(call, " + name + ");\n";
  if (parameter.type == "MPI_Datatype") return "use_datatype(call, " + name + ");\n";
  return "";
}

/// What follows a successful call, for one parameter.
std::string after(const Function& function, const Parameter& parameter) {
  const std::string_view call = short_name(function);
  const std::string& name = parameter.name;
  if (parameter.type == "MPI_Status*") return "hand_back_status(call, " + name + ");\n";
  if (parameter.type == "MPI_Group*") return "made_group(call, *" + name + ");\n";
  if (parameter.type == "MPI_Op*") return "made_operation(call, *" + name + ");\n";
  if (parameter.type == "MPI_Request*") {
    return "made_request(call, " + name + (call.ends_with("_init") ? ", true);\n" : ", false);\n");
  }
  if (parameter.type != "MPI_Datatype*" || call.ends_with("_struct")) {
    const bool is_result =
        &parameter == &function.parameters.back() && parameter.type == "MPI_Datatype*";
    if (!is_result) return "";
  }
  const bool is_ready =
      starts_with_any(call, {"Type_create_f90", "Type_match", "Type_get", "File_"});
  return (is_ready ? "found_datatype(call, *" : "made_datatype(call, *") + name + ");\n";
}

std::string window_note_of(const Function& function) {
  for (const Parameter& parameter : function.parameters) {
    if (parameter.type == "MPI_Win") return "before_window_call(call, " + parameter.name + ");\n";
    if (function.name == "MPI_Win_free")
      return "if (" + parameter.name + ") before_window_call(call, *" + parameter.name + ");\n";
  }
  return "";
}

std::string wrapper_of(const Function& function) {
  const Treatment treatment = treatment_of(function);
  if (treatment == Treatment::none) return "";
  std::vector<std::string> declarations;
  std::vector<std::string> names;
  std::string first;
  std::string last;
  for (const Parameter& parameter : function.parameters) {
    declarations.push_back(parameter.declaration);
    names.push_back(parameter.name);
    if (short_name(function) != "Type_get_name") first += before(parameter, treatment);
    last += after(function, parameter);
  }
  const std::string head = "[[gnu::weak]] " + function.result + " " + function.name + "(" +
                           join(declarations, ", ") + ") {\n";
  std::string library = "P" + function.name + "(" + join(names, ", ") + ")";
  const std::string stop = "stop_checking(\"" + function.name + "\");\n";
  if (function.result != "int" || function.name.ends_with("_fromint"))
    return head + stop + "return " + library + ";\n}\n";

  std::string role = treatment == Treatment::local ? "local" : "communication";
  if (treatment == Treatment::foreign) {
    role = "anytime";
    first += stop;
  } else if (treatment == Treatment::makes_comm) {
    library = "make_comm(call, " + names.front() + ", " + names.back() + ", [&] { return " +
              library + "; })";
  } else if (treatment == Treatment::unmodelled) {
    first += "note_unchecked(\"" + feature_of(function) + "\", false);\n";
    if (is_any(function.name, {"MPI_Put", "MPI_Get", "MPI_Accumulate"})) {
      library = "defer(call, " + names.back() + ", [=] { return " + library + "; })";
    } else {
      first += window_note_of(function);
    }
    library = "pass_on(call, [&] { return " + library + "; })";
  }
  return head + "return intercept(__func__, Role::" + role + ", [&](Call& call) {\n" + first +
         "const int outcome = " + library + ";\nif (outcome != MPI_SUCCESS) return outcome;\n" +
         last + "return outcome;\n});\n}\n";
}

/// For the modelled calls that have buffers.
std::string macro_of(const Function& function) {
  const bool moves_data = has(function, "MPI_Message*") ||
                          (has(function, "MPI_Comm") &&
                           (has(function, "MPI_Datatype") || has(function, "constMPI_Datatype[]")));
  if (!moves_data || contains(function.name, "ack") || function.name.ends_with("_c")) return "";
  std::string parameters;
  std::string arguments;
  std::string macro;
  for (const Parameter& parameter : function.parameters) {
    const bool is_buffer = is_any(parameter.type, {"void*", "constvoid*"});
    parameters += parameter.name + ", ";
    arguments += is_buffer ? "MPILAB_BUFFER(" + parameter.name + "), " : parameter.name + ", ";
    if (!is_buffer) continue;
    macro = join({{"#define ", function.name, "(", parameters, "...) ", function.name, "(",
                   arguments, "__VA_ARGS__)\n"}},
                 "");
  }
  return macro;
}

}  // namespace
}  // namespace mpilab::generate

int main(int argc, char** argv) {
  using namespace mpilab;  // NOLINT(google-build-using-namespace): this cannot be inside it.
  if (argc != 4) return 2;
  std::ostringstream header;
  header << std::ifstream(argv[1]).rdbuf();
  const generate::Declarations declarations(header.str());
  if (declarations.functions.size() < 200) {
    std::cerr << "cannot read the functions of this <mpi.h>\n";
    return 1;
  }

  std::ofstream wrappers(argv[2]);
  std::ofstream macros(argv[3]);
  for (const char* part : {"constants", "datatypes", "generated", "one_sided", "requests"}) {
    wrappers << "#include \"rank/record/" << part << ".hpp\"\n";
  }
  wrappers << "namespace mpilab::record {\nstd::vector<MPI_Datatype> all_predefined_datatypes() "
              "{\nreturn {"
           << join(declarations.datatypes, ",\n") << "};\n}\nextern \"C\" {\n";
  for (const generate::Function& function : declarations.functions) {
    wrappers << generate::wrapper_of(function);
    macros << generate::macro_of(function);
  }
  wrappers << "}\n}\n";
  return wrappers.flush() && macros.flush() ? 0 : 1;
}
