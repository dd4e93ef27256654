#pragma once

// This file declares the exceptions by which Lockstep reports a failure to the user.

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace lockstep {

/// The base of every error that Lockstep throws. Its message is worded for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Bad usage or bad input. The message names the cause and the fix.
class InputError : public Error {
public:
    using Error::Error;
};

/// A GPU failed, or has too little memory. The work may still succeed on the CPU.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// Another program holds a project. The same may succeed later.
class Busy : public Error {
public:
    using Error::Error;
};

/// Input that can be read in several ways. The command line names the option that settles it; the window
/// asks the question.
class AmbiguousInput : public InputError {
public:
    struct Answer {
        std::string value; ///< what to give the option
        std::string meaning;
    };

    AmbiguousInput(std::string question, std::string option, std::vector<Answer> answers);

    const std::string& question() const { return m_question; }
    const std::string& option() const { return m_option; }
    const std::vector<Answer>& answers() const { return m_answers; }

private:
    std::string m_question;
    std::string m_option;
    std::vector<Answer> m_answers;
};

} // namespace lockstep
