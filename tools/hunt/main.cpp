// tiebreak-hunt: one worker of `tiebreak hunt`. It takes requests on its input, and writes each
// source that it wants compiled to batch.cu in its working directory.

#include "channel.h"
#include "hunter.h"

#include <iterator>

using namespace hunt;

namespace {

std::set<size_t> numbers_in(const std::string &text) {
  std::istringstream words(text);
  return {std::istream_iterator<size_t>(words), {}};
}

void serve(const Message &request) {
  static std::map<std::string, Hunter> hunters;
  const std::string &description = request.at(1);
  Hunter &hunter = hunters.try_emplace(description, description).first->second;
  if (request[0] == "batch") {
    const auto left_out = request.size() > 4 ? std::optional(numbers_in(request[4])) : std::nullopt;
    hunter.hunt_batch(std::stoull(request.at(2)), std::stoull(request.at(3)), left_out);
  } else if (request[0] == "case") {
    try {
      hunter.hunt_case(parse_case(request.at(2)));
    } catch (const Complaint &complaint) {
      send({"untried", complaint.what()});
    }
  } else if (request[0] == "alone") {
    hunter.try_alone(parse_case(request.at(2)));
  } else if (request[0] == "idioms") {
    hunter.list_idioms();
  } else {
    hunter.list_operations();
  }
}

} // namespace

int main(int argc, char **) try {
  if (argc > 1) {
    std::cerr << "tiebreak-hunt is a part of `tiebreak hunt`, and takes no arguments\n";
    return 2;
  }
  for (Message request = receive(); !request.empty(); request = receive()) {
    serve(request);
    send({"done"});
  }
  return 0;
} catch (const DeviceLost &) {
  send({"lost"});
  return 1;
} catch (const std::exception &error) {
  send({"error", error.what()});
  return 2;
}
