// Winsock, all stdcall. On Windows these replace the POSIX functions of the same names, whose types are other sizes.

SOCKET socket(int domain, int type, int protocol);
SOCKET accept(SOCKET socket, void *address, int *size);
int bind(SOCKET socket, void *address, int size);
int connect(SOCKET socket, void *address, int size);
int listen(SOCKET socket, int backlog);
int getsockname(SOCKET socket, void *address, int *size);
int getpeername(SOCKET socket, void *address, int *size);
int shutdown(SOCKET socket, int how);
int closesocket(SOCKET socket);
int ioctlsocket(SOCKET socket, int command, DWORD *argument);
int send(SOCKET socket, void *buffer, int size, int flags);
int recv(SOCKET socket, void *buffer, int size, int flags);
int sendto(SOCKET socket, void *buffer, int size, int flags, void *address, int address_size);
int recvfrom(SOCKET socket, void *buffer, int size, int flags, void *address, int *address_size);
int setsockopt(SOCKET socket, int level, int option, void *value, int size);
int getsockopt(SOCKET socket, int level, int option, void *value, int *size);
int select(int count, void *readable, void *writable, void *failed, void *timeout);
int __WSAFDIsSet(SOCKET socket, void *set);

// Names and addresses
int getaddrinfo(char *host, char *service, void *hints, void **result);
void freeaddrinfo(void *list);
int getnameinfo(void *address, int size, char *host, DWORD host_size, char *service, DWORD service_size, int flags);
void *gethostbyname(char *name);
void *gethostbyaddr(void *address, int size, int type);
int gethostname(char *buffer, int size);
void *getprotobyname(char *name);
void *getprotobynumber(int number);
void *getservbyname(char *name, char *protocol);
void *getservbyport(int port, char *protocol);
uint16_t htons(uint16_t value);
uint16_t ntohs(uint16_t value);
uint32_t htonl(uint32_t value);
uint32_t ntohl(uint32_t value);
uint32_t inet_addr(char *text);
char *inet_ntoa(uint32_t address);
int inet_pton(int family, char *text, void *address);
char *inet_ntop(int family, void *address, char *buffer, size_t size);

// Windows' own
int WSAStartup(uint16_t version, void *data);
int WSACleanup(void);
int WSAGetLastError(void);
void WSASetLastError(int code);
int WSAAsyncSelect(SOCKET socket, HANDLE window, unsigned message, int events);
int WSAEventSelect(SOCKET socket, HANDLE event, int events);
int WSAPoll(void *sockets, DWORD count, int timeout);
int WSASend(SOCKET socket, void *buffers, DWORD count, DWORD *done, DWORD flags, void *overlapped, void *completion);
int WSARecv(SOCKET socket, void *buffers, DWORD count, DWORD *done, DWORD *flags, void *overlapped, void *completion);
