/* Lists of who may do what to a file. An administrator can take any file, and so is trusted. */
#include "host/windows/system.h"

#include <aclapi.h>

typedef union User {
    TOKEN_USER token;
    char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} User;

/* NULL on failure. */
static PSID find_user(User *user) {
    HANDLE token;
    DWORD size;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return NULL;
    bool is_found = GetTokenInformation(token, TokenUser, user, sizeof *user, &size);
    CloseHandle(token);
    return is_found ? user->token.User.Sid : NULL;
}

static bool grant_all(ACL *list, PSID who) {
    return who &&
           AddAccessAllowedAceEx(list, ACL_REVISION, OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE,
                                 FILE_ALL_ACCESS, who);
}

int private_folder_make(const char *path) {
    SID system = {SID_REVISION, 1, {SECURITY_NT_AUTHORITY}, {SECURITY_LOCAL_SYSTEM_RID}};
    union {
        ACL list;
        DWORD room[64];
    } access;
    SECURITY_DESCRIPTOR rights;
    SECURITY_ATTRIBUTES attributes = {sizeof attributes, &rights, false};
    wchar_t *wide = wide_path(path);
    bool is_made = wide && InitializeAcl(&access.list, sizeof access, ACL_REVISION) &&
                   grant_all(&access.list, find_user(&(User){0})) &&
                   grant_all(&access.list, &system) &&
                   InitializeSecurityDescriptor(&rights, SECURITY_DESCRIPTOR_REVISION) &&
                   SetSecurityDescriptorDacl(&rights, true, &access.list, false) &&
                   SetSecurityDescriptorControl(&rights, SE_DACL_PROTECTED, SE_DACL_PROTECTED) &&
                   CreateDirectoryW(wide, &attributes);
    wide_free(wide);
    return is_made ? 0 : last_error();
}

static bool is_trusted(PSID who, PSID user) {
    return EqualSid(who, user) || IsWellKnownSid(who, WinLocalSystemSid) ||
           IsWellKnownSid(who, WinBuiltinAdministratorsSid) ||
           IsWellKnownSid(who, WinCreatorOwnerRightsSid);
}

/* What is only handed down is judged in the file that gets it. */
static bool is_harmless(const ACCESS_ALLOWED_ACE *entry, PSID user) {
    static const DWORD changes = FILE_WRITE_DATA | FILE_APPEND_DATA | FILE_DELETE_CHILD | DELETE |
                                 WRITE_DAC | WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;
    if (entry->Header.AceFlags & INHERIT_ONLY_ACE || !(entry->Mask & changes)) return true;
    return entry->Header.AceType == ACCESS_DENIED_ACE_TYPE ||
           (entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
            is_trusted((PSID)&entry->SidStart, user));
}

/* Without a list, as on FAT, anyone may do anything. */
bool handle_is_private(HANDLE file) {
    PSID owner, user = find_user(&(User){0});
    ACL *list;
    PSECURITY_DESCRIPTOR rights;
    if (!user || GetSecurityInfo(file, SE_FILE_OBJECT,
                                 OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner,
                                 NULL, &list, NULL, &rights) != ERROR_SUCCESS)
        return false;
    bool is_private = owner && list && is_trusted(owner, user);
    void *entry;
    for (DWORD i = 0; is_private && i < list->AceCount; i++)
        is_private = GetAce(list, i, &entry) && is_harmless(entry, user);
    LocalFree(rights);
    return is_private;
}
