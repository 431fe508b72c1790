#include "client/files/formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "client/failure.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

using namespace std::string_view_literals;

constexpr const char* save_as = "Save it as .xlsx, .ods or CSV.";
constexpr const char* export_it = "Export its table as CSV or JSON.";
constexpr const char* unpack_it = "Unpack it first; only gzip and zip are read.";

struct OtherFormat {
  std::string_view sign;
  const char* name;
  const char* way_out;
  size_t offset = 0;
};

// A sign that a header could start with has the byte that follows it too.
constexpr auto binary_formats = std::to_array<OtherFormat>({
    {"\xD0\xCF\x11\xE0", "an old Excel workbook (.xls), or an Office file with a password",
     save_as},
    {"1AY&SY", "compressed with bzip2", unpack_it, 4},
    {"\xFD\x37zXZ", "compressed with xz", unpack_it},
    {"\x28\xB5\x2F\xFD", "compressed with Zstandard", unpack_it},
    {"\x04\x22\x4D\x18", "compressed with LZ4", unpack_it},
    {"\x1F\x9D", "compressed with compress (.Z)", unpack_it},
    {"7z\xBC\xAF", "a 7-Zip archive", unpack_it},
    {"Rar!\x1A", "a RAR archive", unpack_it},
    {"ustar\0"sv, "a tar archive", unpack_it, 257},
    {"ustar  \0"sv, "a tar archive", unpack_it, 257},
    {"PAR1\x15", "Parquet", export_it},
    {"ARROW1\0"sv, "Arrow, or Feather", export_it},
    {"Obj\x01", "Avro", export_it},
    {"\x89HDF", "HDF5", export_it},
    {"SQLite format 3\0"sv, "a SQLite database", export_it},
    {"Standard Jet DB", "an Access database", export_it, 4},
    {"Standard ACE DB", "an Access database", export_it, 4},
    {"$FL2@(#)", "an SPSS file", export_it},
    {"<stata_dta>", "a Stata file", export_it},
    {"\xC2\xEA\x81\x60", "a SAS file", export_it, 12},
    {"PGDMP\x01", "a dump of PostgreSQL", "Use pg_restore."},
    {"PGCOPY\n\xFF", "in COPY's binary format", "Use COPY."},
    {"%PDF-", "a PDF document", export_it},
    {"{\\rtf", "an RTF document", export_it},
    {"\x89PNG", "a PNG image", export_it},
    {"\xFF\xD8\xFF", "a JPEG image", export_it},
    {"\x7F\x45LF", "a program", "Name a file of data."},
});

constexpr auto text_formats = std::to_array<OtherFormat>({
    {"<!doctype html", "HTML", save_as},
    {"<html", "HTML", save_as},
    {"<table", "HTML", save_as},
    {"<meta ", "HTML", save_as},
    {"<?xml", "XML", export_it},
    {"begin:vcard", "vCard", export_it},
    {"--\n-- PostgreSQL database dump", "a script of SQL", "Use psql."},
    {"-- MySQL dump", "a script of SQL", export_it},
});

constexpr auto zipped_formats = std::to_array<OtherFormat>({
    {"xl/workbook.bin", "a binary Excel workbook (.xlsb)", save_as},
    {"word/document.xml", "a Word document", export_it},
    {"ppt/presentation.xml", "a PowerPoint presentation", export_it},
    {"Index/Document.iwa", "an Apple Numbers or Pages document", save_as},
});

[[noreturn]] void refuse(const OtherFormat& format) {
  throw Failure(fmt::format("the file is {}, which rinse does not read", format.name),
                format.way_out);
}

// Such as <rows><row>, which XML without a declaration starts with.
bool starts_with_tags(std::string_view text) {
  const size_t close = text.find('>');
  if (text.size() < 2 || text[0] != '<' || !ascii::is_letter(text[1])) return false;
  if (close == std::string_view::npos) return false;
  const size_t next = text.find_first_not_of(" \t\r\n", close + 1);
  return next != std::string_view::npos && text[next] == '<' &&
         text.find("</") != std::string_view::npos;
}

}  // namespace

void refuse_other_bytes(std::string_view head) {
  for (const OtherFormat& format : binary_formats) {
    if (head.substr(std::min(format.offset, head.size())).starts_with(format.sign)) refuse(format);
  }
}

void refuse_other_text(std::string_view head) {
  head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
  for (const OtherFormat& format : text_formats) {
    if (ascii::equal_ignoring_case(head.substr(0, format.sign.size()), format.sign)) refuse(format);
  }
  if (starts_with_tags(head)) refuse({"", "XML", export_it});
}

void refuse_other_zip(const Zip& zip) {
  for (const OtherFormat& format : zipped_formats) {
    if (zip.has(format.sign)) refuse(format);
  }
}

}  // namespace rinse::client
