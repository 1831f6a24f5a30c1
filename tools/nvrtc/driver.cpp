// Compiles a file with a given NVRTC library, which needs no GPU. Every option goes to NVRTC as it
// is, and NVRTC rejects those that it does not know.

#include <dlfcn.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr const char *usage =
    "usage: tiebreak-nvrtc LIBNVRTC SOURCE STEM [OPTION...]  writes STEM.ptx and STEM.cubin\n"
    "       tiebreak-nvrtc LIBNVRTC --version | --list-gpu-code\n";
constexpr int exit_rejected = 1;
constexpr int exit_failed = 2;

// nvrtc.h is not included, so that one driver serves every toolkit.
using Program = struct NvrtcProgram *;
constexpr int nvrtc_invalid_option = 5;
constexpr int nvrtc_compilation_error = 6;

class Nvrtc {
public:
  explicit Nvrtc(const std::string &path) : library(load(path)) {
    // NVRTC asks for its built-ins by name, and LD_LIBRARY_PATH might hold another toolkit's.
    int major = 0;
    int minor = 0;
    require("nvrtcVersion", &major, &minor);
    load(path.substr(0, path.rfind('/') + 1) + "libnvrtc-builtins.so." + std::to_string(major) +
         "." + std::to_string(minor));
  }

  template <class Result = int, class... Arguments>
  Result call(const std::string &name, Arguments... arguments) const {
    void *function = dlsym(library, name.c_str());
    if (function == nullptr)
      throw std::runtime_error(dlerror());
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  template <class... Arguments>
  void require(const std::string &name, Arguments... arguments) const {
    if (int status = call(name, arguments...))
      throw std::runtime_error(name + ": " + call<const char *>("nvrtcGetErrorString", status));
  }

  Program create(const std::string &text, const char *name) const {
    Program program = nullptr;
    const char *const *none = nullptr;
    require("nvrtcCreateProgram", &program, text.c_str(), name, 0, none, none);
    return program;
  }

  // `what` is ProgramLog, PTX or CUBIN. The first two end in a null character.
  std::string get(Program program, const std::string &what) const {
    std::size_t size = 0;
    require("nvrtcGet" + what + "Size", program, &size);
    std::string bytes(size, '\0');
    if (size != 0)
      require("nvrtcGet" + what, program, bytes.data());
    return bytes;
  }

  std::string get_text(Program program, const std::string &what) const {
    const std::string bytes = get(program, what);
    return bytes.substr(0, bytes.find('\0'));
  }

private:
  static void *load(const std::string &path) {
    void *handle = dlopen(path.c_str(), RTLD_LAZY);
    if (handle == nullptr)
      throw std::runtime_error(dlerror());
    return handle;
  }

  void *library;
};

std::string read_source(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error("cannot read " + path);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  // NVRTC takes a byte-order mark for a token.
  const std::string mark = "\xef\xbb\xbf";
  return text.substr(text.rfind(mark, 0) == 0 ? mark.size() : 0);
}

void write_file(const std::string &path, const std::string &bytes) {
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
    std::perror(path.c_str());
    throw std::runtime_error("cannot write " + path);
  }
}

// nvrtcVersion() leaves out the patch level, which the comment on top of any PTX has.
void print_version(const Nvrtc &nvrtc) {
  Program program = nvrtc.create("", "empty.cu");
  nvrtc.require("nvrtcCompileProgram", program, 0, static_cast<const char *const *>(nullptr));
  const std::string ptx = nvrtc.get_text(program, "PTX");
  const std::size_t start = ptx.find("Cuda compilation tools");
  if (start == std::string::npos)
    throw std::runtime_error("its PTX names no version");
  std::puts(ptx.substr(start, ptx.find('\n', start) - start).c_str());
}

void print_architectures(const Nvrtc &nvrtc) {
  int count = 0;
  nvrtc.require("nvrtcGetNumSupportedArchs", &count);
  std::vector<int> architectures(count);
  nvrtc.require("nvrtcGetSupportedArchs", architectures.data());
  for (int architecture : architectures)
    std::printf("sm_%d\n", architecture);
}

int compile(const Nvrtc &nvrtc, const char *source, const std::string &stem, int option_count,
            char **options) {
  Program program = nvrtc.create(read_source(source), source);
  const int status = nvrtc.call("nvrtcCompileProgram", program, option_count, options);
  const std::string log = nvrtc.get_text(program, "ProgramLog");
  std::fputs(log.c_str(), stderr);
  if (status == nvrtc_invalid_option || status == nvrtc_compilation_error)
    return exit_rejected;
  // Whatever the log says, NVRTC did not get as far as judging the source.
  if (status != 0)
    throw std::runtime_error(std::string("internal compiler error: ") +
                             nvrtc.call<const char *>("nvrtcGetErrorString", status));
  write_file(stem + ".ptx", nvrtc.get_text(program, "PTX"));
  // There is none for a virtual architecture.
  if (const std::string cubin = nvrtc.get(program, "CUBIN"); !cubin.empty())
    write_file(stem + ".cubin", cubin);
  return 0;
}

} // namespace

int main(int argc, char **argv) try {
  const std::string query = argc == 3 ? argv[2] : "";
  if (query == "--version") {
    print_version(Nvrtc(argv[1]));
  } else if (query == "--list-gpu-code") {
    print_architectures(Nvrtc(argv[1]));
  } else if (argc >= 4) {
    return compile(Nvrtc(argv[1]), argv[2], argv[3], argc - 4, argv + 4);
  } else {
    std::fputs(usage, stderr);
    return exit_failed;
  }
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "tiebreak-nvrtc: error: %s\n", error.what());
  return exit_failed;
}
