// The libraries' headers that most sources read. mk/cxx.mk precompiles them.
#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>
