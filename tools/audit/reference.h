// Audits a whole reference file.
#pragma once

namespace audit {

// Complaints go to stderr and a summary to stdout. False if there was a complaint.
bool audit_reference(const char *path);

} // namespace audit
