#include "server/core/lobby/former_names.hpp"

#include <vector>

namespace tilebout::server {

bool FormerNames::add(const Renaming& renaming) {
  const bool is_new = holders_.insert_or_assign(renaming.from, renaming.player).second;
  return std::exchange(names_today_[renaming.player], renaming.to) != renaming.to || is_new;
}

void FormerNames::replace_in(google::protobuf::Message& message) const {
  if (holders_.empty()) return;
  if (message.GetDescriptor() == v1::Player::descriptor()) {
    const auto* name = v1::Player::descriptor()->FindFieldByNumber(v1::Player::kNameFieldNumber);
    const auto holder = holders_.find(message.GetReflection()->GetString(message, name));
    if (holder == holders_.end()) return;
    return message.GetReflection()->SetString(&message, name, names_today_.at(holder->second));
  }
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      replace_in(*reflection.MutableMessage(&message, field));
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      replace_in(*reflection.MutableRepeatedMessage(&message, field, i));
    }
  }
}

}  // namespace tilebout::server
